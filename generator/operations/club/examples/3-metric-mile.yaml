# An example. Turns 1 and 2 are the worked example on John Walker's rule sheet; the rest is invented.
race: example-1500
title: Example 1500 m
game: 1500m
players: [John, Seb, Crammy, Steve, Jacob, Cole, Josh, Hicham]
lanes: given
rulings: [hands=open, selection=first-n]
turns:
  - {John: 6, Seb: 7, Crammy: 7, Steve: 7, Jacob: 8, Cole: 8, Josh: 9, Hicham: 10}
  - {John: Hold Line, Seb: Overtake 1, Crammy: Overtake 2, Steve: Save Energy,
     Jacob: Overtake 3, Cole: Move Alongside, Josh: Move Alongside, Hicham: Overtake 1}
  - {John: Save Energy, Seb: Hold Line, Crammy: Increase Pace, Steve: Overtake 3,
     Jacob: Refresh, Cole: Overtake 3, Josh: Overtake 3, Hicham: Dip}
  - {John: Overtake 1, Seb: Save Energy, Crammy: Hold Line, Steve: Hold Line,
     Jacob: Overtake 3, Cole: Refresh Overtake 3, Josh: Dip, Hicham: Overtake 3}
  - {John: Overtake 3, Seb: Overtake 3, Crammy: Overtake 3, Steve: Move Alongside,
     Jacob: Move Alongside, Cole: Overtake 3, Josh: Refresh Overtake 3, Hicham: Joker as Overtake 3}
  - {John: Pass, Seb: Move Alongside, Crammy: Move Alongside, Steve: Overtake 2,
     Jacob: Overtake 2, Cole: Overtake 2, Josh: Save Energy, Hicham: Overtake 2}
  - {John: Overtake 2, Seb: Overtake 2, Crammy: Save Energy, Steve: Pass,
     Jacob: Save Energy, Cole: Save Energy, Josh: Overtake 2, Hicham: Save Energy}
  - {John: Pass, Seb: Pass, Crammy: Overtake 1, Steve: Overtake 1,
     Jacob: Overtake 1, Cole: Overtake 1, Josh: Overtake 1, Hicham: Move Alongside}
press:
  3: {Jacob: "Boxed, with an Overtake 3 in my hand. I want it **back**."}
comment:
  0: An example race. Turns 1 and 2 are the worked example on John Walker's rule sheet, and the rest is invented.
  2: These are the positions that the rule sheet gives.
