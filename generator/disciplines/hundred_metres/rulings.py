"""Our rulings for the 100 m, in words."""

from generator.disciplines.discipline import RulingWords

RULINGS = {
    "pu_ties": RulingWords(
        "3.2",
        "Which position follows a tie in the P.U.?",
        {"dense": "Tied P.U. positions run 1, 1, 2.", "competition": "Tied P.U. positions run 1, 1, 3."},
        only_on="pu",
    ),
    "relax": RulingWords(
        "5.1",
        "How often does Relax take {relax_gain} s off the pace?",
        {
            "once": "Relax takes {relax_gain} s off the pace once.",
            "every-block": "Relax takes {relax_gain} s off before every block.",
        },
    ),
    "burst": RulingWords(
        "5.2",
        "How does a burst build?",
        {
            "compound": "Each block of a burst adds its gain to the earlier ones.",
            "steady": "A burst gains in its first block, and then holds that pace.",
            "recalculated": "Each block's gain in a burst replaces the one before.",
        },
    ),
    "burst_kept_by": RulingWords(
        "5.2",
        "Whose overtake keeps a burst going?",
        {
            "burster": "A burst lasts while the burster overtakes someone in each block.",
            "anyone": "A burst lasts while anyone overtakes anyone in each block.",
        },
    ),
    "failed_burst": RulingWords(
        "5.2",
        "Does a failed burst keep what it gained?",
        {"keep": "A failed burst keeps the pace that it gained.", "drop": "A failed burst gives its gain back."},
    ),
    "respond": RulingWords(
        "5.3",
        "Does Respond's {respond_cost} s stay once the runner bursts?",
        {
            "keep": "Respond's {respond_cost} s stays on the pace to the line.",
            "drop": "Respond's {respond_cost} s comes off as the burst begins.",
        },
    ),
    "reserve": RulingWords(
        "5.4",
        "Does Reserve's {reserve_cost} s stay once the reserve is released?",
        {
            "keep": "Reserve's {reserve_cost} s stays on the pace to the line.",
            "drop": "Reserve's {reserve_cost} s comes off when the reserve is released.",
        },
    ),
    "overtaken": RulingWords(
        "4.4",
        "What does being passed by several runners at once cost?",
        {
            "each-passer": "Being overtaken adds {overtaken_cost} s to the pace for each runner who passed.",
            "once-per-block": "Being overtaken adds {overtaken_cost} s to the pace once in a block.",
        },
    ),
}
