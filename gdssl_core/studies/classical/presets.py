"""The example on which each page opens, and the presets that are in no method's record."""

from gdssl_core.scene.method_record import FAILS, HELPS, Preset
from gdssl_core.scene.methods import METHOD_PAGES, METHODS, methods_on

ALL_METHODS = {
    HELPS: Preset(
        "data=stripes&noise=0.2",
        "Methods that seek the gap find it. Those that trust their first guesses stay askew.",
    ),
    FAILS: Preset(
        "data=crosswise&noise=0.1&labels=3&threshold=0.9&density=10",
        "The classes cut across the clusters. Self-training, co-training and entropy mostly lose "
        "to the labels only. The rest win on some seeds and lose on others.",
    ),
}
OVERSHOOT = Preset("graph=videos", "With one label a topic, the last step is not the best.")
WITH_WORDS = Preset("graph=cora&labels=20&words=1", "")
LADDER = {
    "Photos": Preset("data=photos", ""),
    "Pen digits": Preset("data=pen", "Even the ink forms clusters."),
    "4×4 digits": Preset("data=digits", "Even the learner's 4×4 digits form clusters."),
    "Noisy features": Preset(
        "data=relevant",
        "Here 18 of the learner's 20 features are noise, so its own graph links the wrong points.",
    ),
}

# By page: the link of the example on which it opens.
EXAMPLES = {
    name: METHODS[methods_on(name)[0]].examples[HELPS].link
    for name, page in METHOD_PAGES.items()
    if page.opens_on_example
} | {"all_methods": ALL_METHODS[HELPS].link, "unlabelled_data": ""}
