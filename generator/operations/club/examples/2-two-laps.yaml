# An example: the runners and their press are invented. NPCs fill the field, so it ends differently each time.
race: example-800
title: Example 800 m
game: 800m
players: [Asha, Ben, Cleo, Dev]
turns:
  - Asha: [Overtake 3, Overtake 2, Hold Line, Dip]
    Ben: [Overtake 2, Overtake 1, Save Energy, Refresh, Dip, Joker]
    Cleo: 7
    Dev: [Overtake 3, Overtake 2, Overtake 1, Save Energy, Move Alongside, Refresh, Joker]
  - {Asha: Pass, Ben: Dip, Cleo: Move Alongside, Dev: Overtake 3}
  - {Asha: Hold Line, Ben: Overtake 2, Cleo: Overtake 3, Dev: Refresh Overtake 3}
  - {Asha: Dip, Ben: Refresh Overtake 2, Dev: Move Alongside}
  - {Asha: Overtake 3, Ben: Joker as Overtake 3, Cleo: Hold Line, Dev: Overtake 3}
  - {Asha: Pass, Ben: Save Energy, Cleo: Overtake 2, Dev: Overtake 2}
  - {Asha: Overtake 2, Ben: Overtake 2, Cleo: Save Energy, Dev: Save Energy}
  - {Ben: Overtake 1, Cleo: Overtake 1, Dev: Overtake 1}
press:
  1: {Asha: Four cards should be plenty.}
  5: {Cleo: "Sorry about last turn: the post was slow."}
comment:
  0: An example race, with invented runners. Hands were secret until the finish.
