; The example of Robertson and Young, "Interactive Narrative Intervention Alibis through Domain Revision".
(define (domain noir)
  (:requirements :adl)
  (:types character item place - object
          gun grenade - item)
  (:predicates
    (player ?who - character)
    (alive ?who - character)
    (at ?what - (either character item) ?where - place)
    (has ?who - character ?item - item)
    (faulty ?item - item))

  (:action take-object
    :parameters (?who - character ?item - item ?where - place)
    :precondition (and (alive ?who) (at ?who ?where) (at ?item ?where))
    :effect (and (not (at ?item ?where))
                 (has ?who ?item)
                 (when (faulty ?item) (not (alive ?who)))))

  (:action shoot
    :parameters (?who ?target - character ?gun - gun ?where - place)
    :precondition (and (not (= ?who ?target))
                       (alive ?who) (has ?who ?gun) (at ?who ?where)
                       (alive ?target) (at ?target ?where))
    :effect (not (alive ?target)))

  ; What still tells a faulty grenade from a sound one, once it no longer goes off in the hand.
  (:action throw
    :parameters (?who ?target - character ?grenade - grenade ?where - place)
    :precondition (and (not (= ?who ?target))
                       (alive ?who) (has ?who ?grenade) (at ?who ?where)
                       (alive ?target) (at ?target ?where))
    :effect (and (not (has ?who ?grenade))
                 (when (not (faulty ?grenade)) (not (alive ?target))))))
