format: 1
title: Dash
# When a turn is resolved. early: once all orders are in, or at the deadline.
# deadline: only at the deadline. manual: only when you close it.
mode: early

# How the race began. Change these with `finishpost handover` and `finishpost rule`, not here.
game: 100m
players: [ann, ben, di]
rulings:
  pu_ties: dense
  relax: once
  burst: compound
  burst_kept_by: burster
  failed_burst: keep
  respond: keep
  reserve: keep
  overtaken: each-passer
