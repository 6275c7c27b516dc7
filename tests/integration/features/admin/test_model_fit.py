from testkit.client import ok
from tests.support.paraphrases import PARAPHRASES


def test_a_fair_share_of_other_languages_brings_advice_to_that_workspace_alone(server, api, owner):
    def fit_after(*texts):
        for text in texts:
            api.accept(text)
        return ok(owner.get("/v1/workspace/model"))

    assert fit_after()["advice"] is None
    few = fit_after(*PARAPHRASES["en"], *list(PARAPHRASES["es"])[:2])
    assert (few["sampled"], few["other_language"], few["advice"], few["command"]) == (10, 2, None, None)
    many = fit_after(*PARAPHRASES["ja"])
    assert many["advice"].startswith("10 of 18 ")
    assert many["command"] == "counterfoil reindex --model multilingual"
    assert ok(server.new_workspace().owner().get("/v1/workspace/model"))["sampled"] == 0
