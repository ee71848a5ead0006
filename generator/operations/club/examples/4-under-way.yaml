# An example: the runners and their press are invented. It is left running, with two orders in.
race: example-under-way
title: Example 1500 m, under way
game: 1500m
players: [Asha, Cleo, Elif, Femi, Seb]
turns:
  - {Asha: 6, Cleo: 8, Elif: 7, Femi: 10, Seb: 7}
  - {Asha: Hold Line, Cleo: Overtake 2, Elif: Save Energy, Femi: Overtake 3, Seb: Move Alongside}
waiting: {Asha: Overtake 1, Femi: Overtake 2}
press:
  2: {Femi: Ten cards weigh nothing once you are moving.}
comment:
  0: An example race, with invented runners. It is still running, so you can try its order page.
