# Forty letters, written and labelled by a model that had read only the player's guide and the rules.
# Seb sends each. `open` gives the turn that each of his races is at. In winter-1500 he took all ten cards and has played
# Save Energy on turn 2. `right` gives the order that he means for each race's open turn; a race left out has none.
- open: {winter-1500: 3}
  subject: orders
  body: |
    Overtake 2
  right: {winter-1500: Overtake 2}
- open: {winter-1500: 3}
  subject: "Re: Winter 1500 turn 3"
  body: |
    Hi John,

    hold line please

    Cheers,
    Seb
  right: {winter-1500: Hold Line}
- open: {winter-1500: 3}
  subject: Seb - O1
  body: |
    Sent from my iPhone
  right: {winter-1500: Overtake 1}
- open: {winter-1500: 3}
  subject: Running late as ever
  body: |
    John,

    Sorry, the boiler packed in on Tuesday and we have been living in the
    kitchen. For the 1500 I'll play Move Alongside this time and hope Ann
    doesn't notice me.

    Good issue, by the way. The letter column is getting lively.

    Seb
  right: {winter-1500: Move Alongside}
- open: {winter-1500: 3}
  subject: question
  body: |
    If I play Overtake 3 now, does the saved energy make it a 4? I'll send my order once I know.
  right: {}
- open: {winter-1500: 3}
  subject: 1500
  body: |
    Overtake 3

    Actually no, scrub that, I'm boxed. Make it Hold Line.

    Seb
  right: {winter-1500: Hold Line}
- open: {winter-1500: 3}
  subject: "Re: orders"
  body: |
    Change of plan - Dip.

    On Mon, 4 Jan 2027 at 19:02, Seb <seb@example.org> wrote:
    > Overtake 2
    >
    > Seb
  right: {winter-1500: Dip}
- open: {winter-1500: 3}
  subject: "Re: Your turn"
  body: |
    Thanks John, got it. Will have a think over the weekend.

    -----Original Message-----
    From: John
    Sent: 04 January 2027 10:12
    To: Seb
    Subject: Your turn

    You may play:

    Overtake 1

    Hold Line
  right: {}
- open: {winter-1500: 3, club-100: tactic}
  subject: Orders for issue 212
  body: |
    Winter 1500: Joker as Overtake 2
    Club 100: Burst at 70

    All the best
    Seb
  right: {winter-1500: Joker as Overtake 2, club-100: Burst at 70}
- open: {winter-1500: 3, club-100: pu}
  subject: both games
  body: |
    Dear John,

    In the sprint put me down for 31, and in the 1500 I shall overtake 1.

    Sub cheque for 10 pounds is in the post.

    Yours,
    Seb
  right: {winter-1500: Overtake 1, club-100: "31"}
- open: {club-100: start}
  subject: 100m start
  body: |
    6
  right: {club-100: "6"}
- open: {club-100: start}
  subject: new address
  body: |
    John, please send the zine to my new place from now on:

    Flat
    7
    Harbour Court
    Whitby

    Orders to follow.
  right: {}
- open: {club-100: start}
  subject: On your marks
  body: |
    I went 9 last season and got called back, so a cautious 5 for me.
  right: {club-100: "5"}
- open: {club-100: pu}
  subject: PU
  body: |
    P.U. = 29

    Press: Seb is seen tying his laces at the 20 metre mark.
  right: {club-100: "29"}
- open: {club-100: tactic}
  subject: tactic
  body: |
    Evening John

    Reserve until 80.

    --
    Seb Marlow | Relax, it's only a game
  right: {club-100: Reserve until 80}
- open: {club-100: tactic}
  subject: "Automatic reply: Club 100 deadline"
  body: |
    I am out of the office until 18 January and will respond on my return.
  right: {}
- open: {winter-1500: 3}
  subject: Turn 3
  body: |
    Order: HL

    Press (to Ann): You'll need Overtake 3 to get past me, and you haven't got it.
  right: {winter-1500: Hold Line}
- open: {winter-1500: 3}
  subject: press only
  body: |
    Some press for this issue, orders on Friday. Please print on a line of its own, to frighten the others:

    OVERTAKE 3!
  right: {}
- open: {winter-1500: 3}
  subject: Last turn's report
  body: |
    John, the report has Ann down as playing

    Hold Line

    but she played that already, surely? Could you check.
  right: {}
- open: {winter-1500: 3}
  subject: away for a bit
  body: |
    Off to Madeira for three weeks so here's a few in advance.

    T3: Overtake 2
    T4: Hold Line
    T5: Overtake 3

    Seb
  right: {winter-1500: Overtake 2}
- open: {winter-1500: 3}
  subject: conditional
  body: |
    Hold Line if leading, otherwise Overtake 1

    Ta, Seb
  right: {winter-1500: "Hold Line if leading, otherwise Overtake 1"}
- open: {winter-1500: 3}
  subject: hmm
  body: |
    Torn between Overtake 2 and Move Alongside. Don't put either down yet, I want to sleep on it.
  right: {}
- open: {winter-1500: 1}
  subject: cards
  body: |
    Hello John, first go at this. I'll take the first 6 cards please.

    Seb
  right: {winter-1500: "6"}
- open: {winter-1500: 1}
  subject: My hand for the 1500
  body: |
    My cards:

    Overtake 3
    Overtake 1
    Save Energy
    Dip
    Joker

    That's five, which should put me near the front.
  right: {winter-1500: "Overtake 3, Overtake 1, Save Energy, Dip, Joker"}
- open: {winter-1500: 1}
  subject: winter 1500
  body: |
    O3, O2, SE, HL, Dip

    S.
  right: {winter-1500: "Overtake 3, Overtake 2, Save Energy, Hold Line, Dip"}
- open: {winter-1500: 3}
  subject: this month
  body: |
    race: winter-1500
    turn: 3
    runner: Seb
    order: Refresh Save Energy
    press: Second wind, lads.
  right: {winter-1500: Refresh Save Energy}
- open: {winter-1500: 3}
  subject: orders
  body: |
    race: winter-1500
    turn: 3
    runner: Seb
    order: Overtake 3

    PS Having looked at the diagram again I'd sooner keep that one up my sleeve. Overtake 1 will do.
  right: {winter-1500: Overtake 1}
- open: {winter-1500: 3}
  subject: Pub on the 14th?
  body: |
    Kind of you to ask but it's my daughter's concert that night, so I'll have to

    pass.

    Another time!
  right: {}
- open: {winter-1500: 3}
  subject: nothing doing
  body: |
    No card from me this turn, John - I pass.
  right: {winter-1500: Pass}
- open: {winter-1500: 3, club-100: tactic}
  subject: Seb's orders
  body: |
    DIPLOMACY (Gallipoli): A Par-Bur, F Bre-MAO, A Mar S A Par-Bur

    RAILWAY RIVALS: 3a (Leeds)-K14-York

    WINTER 1500
    Move Alongside

    CLUB 100
    Respond

    Keep up the good work.
  right: {winter-1500: Move Alongside, club-100: Respond}
- open: {winter-1500: 3, club-100: tactic}
  subject: just the sprint for now
  body: |
    b 60 in the hundred. Still pondering the 1500, where Dip looks daft this early.
  right: {club-100: Burst at 60}
- open: {winter-1500: 3}
  subject: "Re: Winter 1500: your hand"
  body: |
    On 4 Jan 2027, at 10:12, John <gm@example.org> wrote:

    > Your hand: Overtake 3, Overtake 2, Overtake 1, Hold Line, Dip, Joker
    > What is your order for turn 3?

    Joker as Hold Line

    > The deadline is Friday.

    Noted, thanks.
  right: {winter-1500: Joker as Hold Line}
- open: {winter-1500: 3}
  subject: "Fwd: a deal?"
  body: |
    Thought this would amuse you. Not for printing! Mine to come.

    ---------- Forwarded message ---------
    From: Ann <ann@example.org>
    Date: Tue, 5 Jan 2027 at 08:15
    Subject: a deal?
    To: Seb <seb@example.org>

    Move Alongside

    and I promise not to box you in.
  right: {}
- open: {winter-1500: 3}
  subject: go go go
  body: |
    overtake two pls
  right: {winter-1500: Overtake 2}
- open: {winter-1500: 3}
  subject: 1500m
  body: |
    Hi,

    Not Overtake 2 as I said on the phone, but Overtake 3 while it's still allowed.

    Between ourselves I think Colin has lost interest, he hasn't answered me since November.

    Seb
  right: {winter-1500: Overtake 3}
- open: {club-100: tactic}
  subject: Club 100 - final turn
  body: |
    Burst at 50

    Get Outlook for Android
  right: {club-100: Burst at 50}
- open: {club-100: pu}
  subject: Issue 30
  body: |
    John,

    Issue 30 arrived safely, though page 27 was blank. My pick-up number is 33.

    Seb (age 34 and feeling it)
  right: {club-100: "33"}
- open: {winter-1500: 3}
  subject: For turn 4
  body: |
    This is for NEXT turn, not the one we're on, which I'll phone through.

    Overtake 3

    Seb
  right: {}
- open: {club-100: tactic}
  subject: orders + press
  body: |
    Morning John,

    Relax.

    By which I mean stop chasing me, the deadline's not till Friday! My tactic is Burst at 80.

    Press: The crowd holds its breath. So, unwisely, does Seb.
  right: {club-100: Burst at 80}
- open: {winter-1500: 3, club-100: start}
  subject: January
  body: |
    Happy new year John!

    1500m - Overtake 1

    100m - 7

    Press for the 1500: Anyone seen my other shoe?

    Best wishes to Margaret,
    Seb
  right: {winter-1500: Overtake 1, club-100: "7"}
