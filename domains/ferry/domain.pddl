; A customs clerk has one night's crossing in which to expose a smuggler.
(define (domain ferry)
  (:requirements :adl :derived-predicates)
  (:types person thing room - object
          clerk steward captain smuggler witness - person)
  (:constants ledger locket crowbar cabin-key lantern pistol brandy - thing
              saloon galley deck stern bridge cabin hold - room)
  (:predicates
    (player ?who - person)
    (at ?what - (either person thing) ?where - room)
    (has ?who - person ?thing - thing)
    (door ?from ?to - room)
    (alive ?who - person) (asleep ?who - person) (able ?who - person)
    (locked ?where - room) (awash ?where - room) (fumes ?where - room) (lit ?where - room)
    (loaded ?thing - thing) (drugged ?thing - thing) (drained ?thing - thing)
    (lifeline ?from - room) (ablaze) (warned) (met ?who - witness) (testimony) (ledger-read) (crate-open)
    (harbour-told) (case-made) (convinced ?who - captain) (arrested ?who - smuggler) (docked))

  (:derived (able ?who - person) (and (alive ?who) (not (asleep ?who)) (not (arrested ?who))))
  (:derived (case-made) (and (testimony) (or (crate-open) (and (ledger-read) (warned)))))

  (:action walk
    :parameters (?who - person ?from ?to - room)
    :precondition (and (able ?who) (at ?who ?from) (or (door ?from ?to) (door ?to ?from)) (not (locked ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)
                 (when (and (awash ?to) (not (lifeline ?from))) (not (alive ?who)))))

  (:action take
    :parameters (?who - (either clerk steward) ?thing - thing ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (at ?thing ?where))
    :effect (and (not (at ?thing ?where)) (has ?who ?thing)))

  (:action give
    :parameters (?who - (either clerk steward) ?thing - thing ?other - person ?where - room)
    :precondition (and (not (= ?who ?other)) (able ?who) (has ?who ?thing) (at ?who ?where)
                       (able ?other) (at ?other ?where))
    :effect (and (not (has ?who ?thing)) (has ?other ?thing)))

  (:action search-pockets
    :parameters (?who - clerk ?other - person ?thing - thing ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (not (able ?other)) (at ?other ?where) (has ?other ?thing))
    :effect (and (not (has ?other ?thing)) (has ?who ?thing)))

  (:action throw-overboard
    :parameters (?who - clerk ?thing - thing)
    :precondition (and (able ?who) (at ?who deck) (has ?who ?thing))
    :effect (not (has ?who ?thing)))

  (:action unlock-cabin
    :parameters (?who - clerk)
    :precondition (and (able ?who) (at ?who saloon) (locked cabin) (has ?who cabin-key))
    :effect (not (locked cabin)))

  (:action rig-lifeline
    :parameters (?who - (either steward captain))
    :precondition (and (able ?who) (at ?who deck) (not (lifeline deck)))
    :effect (lifeline deck))

  (:action drug-brandy
    :parameters (?who - steward)
    :precondition (and (able ?who) (at ?who galley) (has ?who brandy) (not (drugged brandy)))
    :effect (drugged brandy))

  (:action drink
    :parameters (?who - (either clerk smuggler))
    :precondition (and (able ?who) (has ?who brandy) (not (drained brandy)))
    :effect (and (drained brandy)
                 (when (drugged brandy) (asleep ?who))))

  (:action unload-pistol
    :parameters (?who - captain ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (at pistol ?where) (loaded pistol))
    :effect (not (loaded pistol)))

  (:action fire
    :parameters (?who - clerk ?target - person ?where - room)
    :precondition (and (not (= ?who ?target)) (able ?who) (has ?who pistol) (at ?who ?where)
                       (alive ?target) (at ?target ?where))
    :effect (when (loaded pistol) (and (not (loaded pistol)) (not (alive ?target)))))

  (:action hold-up
    :parameters (?who - clerk ?other - smuggler ?thing - thing ?where - room)
    :precondition (and (able ?who) (has ?who pistol) (testimony) (at ?who ?where)
                       (able ?other) (at ?other ?where) (has ?other ?thing))
    :effect (and (not (has ?other ?thing)) (has ?who ?thing)))

  (:action air-hold
    :parameters (?who - steward)
    :precondition (and (able ?who) (at ?who galley) (fumes hold))
    :effect (not (fumes hold)))

  (:action light-lantern
    :parameters (?who - clerk ?where - room)
    :precondition (and (able ?who) (has ?who lantern) (at ?who ?where) (not (lit ?where)))
    :effect (and (lit ?where)
                 (when (fumes ?where) (ablaze))))

  (:action open-crate
    :parameters (?who - clerk)
    :precondition (and (able ?who) (at ?who hold) (lit hold) (has ?who crowbar) (not (crate-open)))
    :effect (crate-open))

  (:action read-ledger
    :parameters (?who - clerk)
    :precondition (and (able ?who) (has ?who ledger) (not (ledger-read)))
    :effect (ledger-read))

  (:action greet
    :parameters (?who - clerk ?other - witness ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (able ?other) (at ?other ?where) (not (met ?other)))
    :effect (met ?other))

  (:action question
    :parameters (?who - clerk ?other - witness ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (able ?other) (at ?other ?where)
                       (met ?other) (has ?other locket) (not (testimony)))
    :effect (testimony))

  (:action wire-harbour
    :parameters (?who - clerk)
    :precondition (and (able ?who) (at ?who bridge) (ledger-read) (not (harbour-told)))
    :effect (harbour-told))

  (:action convince
    :parameters (?who - clerk ?other - captain ?where - room)
    :precondition (and (able ?who) (at ?who ?where) (able ?other) (at ?other ?where)
                       (case-made) (not (convinced ?other)))
    :effect (convinced ?other))

  (:action arrest
    :parameters (?who - captain ?other - smuggler ?where - room)
    :precondition (and (able ?who) (convinced ?who) (at ?who ?where)
                       (alive ?other) (at ?other ?where) (not (arrested ?other)))
    :effect (arrested ?other))

  (:action dock
    :parameters (?who - captain)
    :precondition (and (able ?who) (at ?who bridge) (not (ablaze)) (harbour-told)
                       (forall (?other - smuggler) (arrested ?other)))
    :effect (docked)))
