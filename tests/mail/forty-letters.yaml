# Forty letters from Ann to her GM, model-written and model-labelled from the player's guide and the rules
# alone, without sight of the code that reads them. They are a measure: do not change one to suit the code.
#
# `races` are those that Ann is running in when she writes. Ben, Cy, Di and Ed are in each of them too.
#   winter-1500  "Winter 1500"  turn 3, and she still holds all ten cards
#   spring-800   "Spring 800"   turn 1
#   open-100     "Open 100"     the start
#   city-dash    "City Dash"    the P.U.
#   cup-100      "Cup 100"      the tactic
# `means` is her order for the open turn of each race. A race that it leaves out has none.

- name: a bare card
  races: [winter-1500]
  subject: Orders
  body: |
    Overtake 2
  means: {winter-1500: Overtake 2}

- name: a short form from a phone
  races: [winter-1500]
  subject: "Re: Winter 1500, turn 3"
  body: |
    se

    Sent from my iPhone
  means: {winter-1500: Save Energy}

- name: greeting, order and name
  races: [winter-1500]
  subject: Turn 3
  body: |
    Hi John,

    I'll play Hold Line please.

    Cheers,
    Ann
  means: {winter-1500: Hold Line}

- name: no blank lines anywhere
  races: [winter-1500]
  subject: my go
  body: |
    John
    Move Alongside for me this time
    Ann
  means: {winter-1500: Move Alongside}

- name: a bare number for the P.U.
  races: [city-dash]
  subject: "Re: City Dash"
  body: |
    31
  means: {city-dash: "31"}

- name: cards by number
  races: [spring-800]
  subject: Spring 800
  body: |
    Dear John,

    Thanks for issue 112, which came on the 14th. I'll take 6 cards.

    Yours,
    Ann
  means: {spring-800: "6"}

- name: cards by name
  races: [spring-800]
  subject: Gamestart
  body: |
    Here's my hand for the 800:

    Overtake 3, Overtake 1, Save Energy, Dip, Joker

    Fingers crossed.
  means: {spring-800: "Overtake 3, Overtake 1, Save Energy, Dip, Joker"}

- name: a tactic in a sentence
  races: [cup-100]
  subject: Cup final
  body: |
    Evening John. Having stared at the sums for far too long I am going to
    Burst at 70 and hope for the best.

    Ann
  means: {cup-100: Burst at 70}

- name: a joker among the news
  races: [winter-1500]
  subject: Orders and subs
  body: |
    John,

    Cheque for 10 pounds is in the post. We were in Whitby last week and it rained
    for 6 days out of 7, so I had plenty of time to think.

    Joker as Overtake 3

    Love to Margaret,
    Ann
  means: {winter-1500: Joker as Overtake 3}

- name: the order is only in the subject
  races: [winter-1500]
  subject: "Winter 1500 turn 3: Overtake 1"
  body: |
    As above. In haste!
  means: {winter-1500: Overtake 1}

- name: two races, a line each
  races: [winter-1500, city-dash]
  subject: Orders for issue 113
  body: |
    Winter 1500: Save Energy
    City Dash: 28
  means: {winter-1500: Save Energy, city-dash: "28"}

- name: three races under headings
  races: [winter-1500, spring-800, cup-100]
  subject: Ann's orders
  body: |
    Hello John, all three below.

    WINTER 1500
    Turn 3 - O1

    SPRING 800
    Turn 1 - 8

    CUP 100
    Reserve until 60

    Best wishes
    Ann
  means: {winter-1500: Overtake 1, spring-800: "8", cup-100: Reserve until 60}

- name: two races in one sentence
  races: [winter-1500, cup-100]
  subject: Both games
  body: |
    In the 1500 I'll Hold Line, and in the sprint I think it has to be Respond.
  means: {winter-1500: Hold Line, cup-100: Respond}

- name: one race now and the other later
  races: [winter-1500, open-100]
  subject: Half my orders
  body: |
    Open 100: 6

    Still dithering over the Winter 1500. Overtake 2 is tempting but so is Save Energy.
    I'll write again before Friday.
  means: {open-100: "6"}

- name: two sprints at different stages
  races: [open-100, city-dash]
  subject: sprints
  body: |
    Hi,

    start 5 in the Open, and P.U. 33 in the Dash.

    A.
  means: {open-100: "5", city-dash: "33"}

- name: second thoughts in a postscript
  races: [winter-1500]
  subject: Turn 3
  body: |
    Overtake 2

    Ann

    PS Just seen where Ben is. Make that Hold Line.
  means: {winter-1500: Hold Line}

- name: second thoughts in one breath
  races: [city-dash]
  subject: PU
  body: |
    27. No, hang on, everyone will go low. 32.
  means: {city-dash: "32"}

- name: taken back with nothing in its place
  races: [winter-1500]
  subject: Orders
  body: |
    Save Energy

    On second thoughts ignore that, I need to look at the positions again. Proper orders tomorrow.
  means: {}

- name: what she nearly played
  races: [winter-1500]
  subject: "Re: Turn 2 report"
  body: |
    My first thought was

    Overtake 3

    but that would be daft so early, so I shall sit tight and pass.
  means: {winter-1500: Pass}

- name: a question of the rules
  races: [winter-1500]
  subject: Rules query
  body: |
    John, if I play Overtake 1 while boxed, do I lose the card? Orders to follow once I know.
  means: {}

- name: a question and then an order
  races: [winter-1500]
  subject: Query + orders
  body: |
    Does Hold Line stop Move Alongside? Not that it matters this turn.

    Save Energy, please.

    Ann
  means: {winter-1500: Save Energy}

- name: a polite request in the form of a question
  races: [cup-100]
  subject: Tactic
  body: |
    Could you put me down for Reserve until 80? Many thanks.
  means: {cup-100: Reserve until 80}

- name: a guess at a rival's card
  races: [winter-1500]
  subject: "Re: Winter 1500"
  body: |
    Great report. Ben will play Overtake 3, you mark my words. He always does.

    I'll get mine to you at the weekend.
  means: {}

- name: words of the game in their everyday sense
  races: [winter-1500, cup-100]
  subject: Away for a few days
  body: |
    Off to Tenby to relax, and perhaps have a dip if it's warm enough. I may be slow to
    respond. Please pass on my regards to Cy, the old joker.

    Ann
  means: {}

- name: a house number and a telephone number
  races: [city-dash]
  subject: Change of address
  body: |
    John, we have moved! From next issue please send the zine to

    29 Larch Avenue
    Otley

    Tel. 01632 960 031
  means: {}

- name: an answer to something else
  races: [open-100]
  subject: "Re: How many of you are coming to the con?"
  body: |
    There'll be 3 of us, if Di's car is mended.

    > Could everyone let me know numbers for the Saturday meal?
  means: {}

- name: regret about the last turn
  races: [winter-1500]
  subject: Argh
  body: |
    Should have played Overtake 2 last turn, shouldn't I. Oh well.
    This turn: Overtake 1.
  means: {winter-1500: Overtake 1}

- name: anything but
  races: [cup-100]
  subject: Cup
  body: |
    Not Relax again, that's what cost me the last one. Burst at 50.
  means: {cup-100: Burst at 50}

- name: a reply on top of the GM's list
  races: [winter-1500]
  subject: "Re: Winter 1500: turn 3 is open"
  body: |
    Dip

    On Mon, 4 Jan 2027 at 19:02, John <gm@example.org> wrote:
    > Ann, you may play any of:
    > Overtake 3
    > Overtake 2
    > Save Energy
    > Hold Line
  means: {winter-1500: Dip}

- name: replies between the quoted lines
  races: [winter-1500, city-dash]
  subject: "Re: Orders due on Friday"
  body: |
    On 04/01/2027 19:02, John wrote:
    > Winter 1500, turn 3: your order?

    Move Alongside

    > City Dash: your P.U., from 25 to 35?

    30
  means: {winter-1500: Move Alongside, city-dash: "30"}

- name: thanks on top of an old letter from Outlook
  races: [winter-1500]
  subject: "RE: Orders"
  body: |
    Thanks John, glad it reached you. Next lot soon.

    -----Original Message-----
    From: Ann
    Sent: 20 December 2026 10:14
    To: John
    Subject: Orders

    Hold Line
  means: {}

- name: a correction of her own quoted letter
  races: [winter-1500]
  subject: "Re: Orders"
  body: |
    Sorry, typo. I meant Overtake 1.

    > Overtake 2
    >
    > Ann
  means: {winter-1500: Overtake 1}

- name: an order and its press
  races: [winter-1500]
  subject: Orders
  body: |
    Overtake 2

    Press: Ann to Ben - hold line all you like, I'm coming through!

    Not for printing: is Cy all right? He sounded low on the phone.
  means: {winter-1500: Overtake 2}

- name: press that bluffs
  races: [winter-1500]
  subject: Winter 1500
  body: |
    Save Energy
    Press: I'll play Overtake 3, so get out of the way.
    (Between us, I've no intention of it.)
  means: {winter-1500: Save Energy}

- name: press alone, set out as verse
  races: [cup-100]
  subject: Press for the Cup
  body: |
    Some press for you, orders to come separately.

    Press:
    Advice to my rivals, in one word.

    Relax.
  means: {}

- name: a plan
  races: [winter-1500]
  subject: Conditional orders
  body: |
    Hi John,

    Hold Line if leading, otherwise Overtake 2 if not boxed, otherwise Save Energy

    Hope that's allowed.
    Ann
  means: {winter-1500: "Hold Line if leading, otherwise Overtake 2 if not boxed, otherwise Save Energy"}

- name: an order for next turn only
  races: [winter-1500]
  subject: Holiday
  body: |
    I'm away for the turn after this one, so here is turn 4 in advance.

    Overtake 1

    Turn 3 I'll send when I've seen the zine.
  means: {}

- name: passing on a friend's order with her own
  races: [winter-1500]
  subject: Orders from both of us
  body: |
    Ben's computer is broken, so he has asked me to send his.

    Ben: Overtake 3
    Me: Hold Line
  means: {winter-1500: Hold Line}

- name: an either-or
  races: [open-100]
  subject: Start
  body: |
    4 or 5, I can't decide. I'll toss a coin tonight and let you know.
  means: {}

- name: a signature with a motto
  races: [cup-100]
  subject: Cup 100 tactic
  body: |
    b 60 thanks

    -- 
    Ann Archer, Otley Harriers
    Relax. It's only a game.
  means: {cup-100: Burst at 60}
