; The back stairs of Ebbing, on the night that a signal is to be shown across the sands. Model-written.
(define (domain ebbing-night)
  (:requirements :adl)
  (:types person thing place - object)
  (:constants clerk wren - person
              lamp candle - thing
              jetty - place)
  (:predicates
    (at ?what - (either person thing) ?where - place)
    (has ?who - person ?thing - thing)
    (door ?from ?to - place)
    (wired ?thing - thing)
    (house-roused)
    (signal-shown)
    (sea-gate-open)
    (basket-sent))

  (:action walk
    :parameters (?who - person ?from ?to - place)
    :precondition (and (at ?who ?from) (or (door ?from ?to) (door ?to ?from)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  ; Odile has run a bell wire to whatever she thinks may be pawned next.
  (:action take
    :parameters (?who - person ?thing - thing ?where - place)
    :precondition (and (at ?who ?where) (at ?thing ?where))
    :effect (and (not (at ?thing ?where))
                 (has ?who ?thing)
                 (when (wired ?thing) (house-roused))))

  (:action signal
    :parameters (?who - person ?light - thing)
    :precondition (and (at ?who jetty) (has ?who ?light) (not (signal-shown)))
    :effect (signal-shown))

  ; The gate takes two: one on the winch, and one in the boat.
  (:action open-gate
    :parameters (?who - person)
    :precondition (and (= ?who clerk) (at ?who jetty) (signal-shown) (not (sea-gate-open)))
    :effect (sea-gate-open))

  (:action row-out
    :parameters (?who - person)
    :precondition (and (= ?who wren) (at ?who jetty) (sea-gate-open) (not (house-roused)))
    :effect (basket-sent)))
