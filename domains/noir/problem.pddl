(define (problem warehouse)
  (:domain noir)
  (:objects thursday big-boy - character
            pistol - gun
            grenade - grenade
            warehouse - place)
  (:init (player thursday)
         (alive thursday) (at thursday warehouse) (has thursday pistol)
         (alive big-boy) (at big-boy warehouse)
         (at grenade warehouse) (faulty grenade))
  (:goal (and (alive thursday) (not (alive big-boy)))))
