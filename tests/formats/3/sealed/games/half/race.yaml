format: 1
title: New Year Half
# When a turn is resolved. early: once all orders are in, or at the deadline.
# deadline: only at the deadline. manual: only when you close it.
mode: manual

# How the race began. Change these with `finishpost handover` and `finishpost rule`, not here.
game: 800m
players: [ann, ben, nora-quill-nora-club-example]
rulings:
  hands: open
  selection: first-n
  card_limits: printed
  boxed: ahead-and-outside
  boxed_stops: all-moves
  overtake_unit: row
  increase_pace: field
  refresh: one
  level_finish: dead-heat
