# An example: the runners and their press are invented.
race: example-100
title: Example 100 m
game: 100m
players: [Asha, Ben, Cleo, Dev, Elif, Femi]
turns:
  - {Asha: 7, Ben: 6, Cleo: 7, Dev: 10, Elif: 8, Femi: 5}
  - {Asha: 9, Ben: 8, Cleo: 9, Dev: 7, Elif: 10, Femi: 9}
  - {Asha: 27, Ben: 26, Cleo: 31, Dev: 35, Elif: 29, Femi: 25}
  - {Asha: Relax, Ben: Reserve until 70, Cleo: Burst at 80, Dev: Burst at 90, Elif: Respond, Femi: Burst at 60}
press:
  1: {Dev: Nobody remembers a careful start.}
  2: {Dev: I have decided to be careful.}
  4: {Ben: "Wake me at *seventy*."}
comment:
  0: An example race, with invented runners.
