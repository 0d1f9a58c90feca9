; Wren must get the basket away without waking the house. Model-written.
(define (problem midnight)
  (:domain ebbing-night)
  (:objects passage landing scullery - place)
  (:init (door passage landing) (door passage scullery) (door scullery jetty)
         (at clerk passage) (at wren jetty)
         (at candle scullery)
         (at lamp landing) (wired lamp))
  (:goal (and (basket-sent) (not (house-roused)))))
