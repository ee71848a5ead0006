format: 1
title: "Wold Cup: 100 m consolation race"
# When a turn is resolved. early: once all orders are in, or at the deadline.
# deadline: only at the deadline. manual: only when you close it.
mode: manual

# How the race began. Change these with `finishpost handover` and `finishpost rule`, not here.
game: 100m
players: [ann, ed, hal, ida-lee]
rulings:
  pu_ties: dense
  relax: every-block
  burst: compound
  burst_kept_by: burster
  failed_burst: keep
  respond: keep
  reserve: keep
  overtaken: each-passer
