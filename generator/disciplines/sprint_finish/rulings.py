"""Sprint Finish's rulings, in words."""

from generator.disciplines.discipline import RulingWords

RULINGS = {
    "hands": RulingWords(
        "2.4",
        "Who sees a runner's hand?",
        {"secret": "Hands are secret.", "open": "Everyone sees every hand."},
        on_sheet=True,
    ),
    "selection": RulingWords(
        "2.2",
        "Which cards may be chosen?",
        {
            "free": "Runners choose any cards they like.",
            "first-n": "A runner with N cards has the first N on the list.",
        },
        on_sheet=True,
        only_on="1",
    ),
    "card_limits": RulingWords(
        "3.2",
        "Does saved energy count towards a card's turn limit?",
        {
            "printed": "Turn limits go by the number printed on the card.",
            "boosted": "Turn limits go by the card's number plus saved energy.",
        },
    ),
    "boxed": RulingWords(
        "4",
        "Who is boxed?",
        {
            "ahead-and-outside": "A runner is boxed with one runner straight ahead and another outside.",
            "rail": "Only a runner on the rail is boxed, with a row ahead and a runner outside.",
        },
    ),
    "boxed_stops": RulingWords(
        "4.4",
        "What does being boxed stop?",
        {
            "all-moves": "Being boxed stops Overtake and Move Alongside.",
            "overtakes": "Being boxed stops Overtake, but not a plain Move Alongside.",
        },
    ),
    "overtake_unit": RulingWords(
        "5.1",
        "What does one point of an Overtake pass?",
        {"row": "Passing a row costs 1, however wide it is.", "runner": "Passing a row costs 1 for each runner in it."},
    ),
    "increase_pace": RulingWords(
        "5.4",
        "Whom does Increase Pace slow?",
        {
            "field": "Increase Pace takes {pace_cost} from every Overtake that turn.",
            "leader": "Increase Pace adds {pace_cost} to the cost of the pacer's row only.",
        },
    ),
    "refresh": RulingWords(
        "5.6",
        "How many cards does Refresh return?",
        {"one": "Refresh returns one spent card.", "all": "Refresh returns every spent card."},
    ),
    "level_finish": RulingWords(
        "6",
        "Who wins a level finish without a dip?",
        {
            "dead-heat": "Level runners without a dip share the place.",
            "inside": "Level runners without a dip are placed from the inside out.",
        },
    ),
}
