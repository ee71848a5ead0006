format: 1
title: Boxing Day Dash
# When a turn is resolved. early: once all orders are in, or at the deadline.
# deadline: only at the deadline. manual: only when you close it.
mode: manual

# How the race began. Change these with `finishpost handover` and `finishpost rule`, not here.
game: 100m
players: [ann, ben, zoe]
rulings:
  pu_ties: dense
  relax: once
  burst: compound
  burst_kept_by: burster
  failed_burst: keep
  respond: keep
  reserve: keep
  overtaken: each-passer
tactics:
  - name: Late Kick
    proposed_by: Ann
    changes: {40: 0.02, 80: -0.09}
