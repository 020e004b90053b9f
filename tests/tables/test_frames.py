import warnings

import pandas as pd
import pytest

from explorer import InputError, NaiveBayes

WEATHER = pd.DataFrame(
    {"Outlook": ["sun", "rain", "sun"], "Temp": ["hot", "cool", "cool"], "y": ["no", "yes", "yes"]}
)


@pytest.mark.parametrize("name", ["temp", "Temperature", "Temp (°C)"])
def test_a_misnamed_feature_is_pointed_out(name):
    model = NaiveBayes.fit(WEATHER)
    with pytest.warns(UserWarning, match="no column “Temp”") as caught:
        model.predict_proba(WEATHER.rename(columns={"Temp": name}))
    assert f"“{name}”" in str(caught[0].message)


def test_a_feature_may_be_left_out_beside_an_unrelated_column():
    model = NaiveBayes.fit(WEATHER)
    with warnings.catch_warnings(action="error"):
        assert len(model.predict_proba(WEATHER.rename(columns={"Temp": "remark"}))) == 3


def test_a_column_of_lists_is_refused():
    lists = WEATHER.assign(Temp=[["hot"], ["cool", "wet"], []])
    with pytest.raises(InputError, match="“Temp” holds lists"):
        NaiveBayes.fit(WEATHER).predict_proba(lists)
    with pytest.raises(InputError, match="“Temp” holds lists"):
        NaiveBayes.fit(lists)
    assert NaiveBayes.fit(lists, kinds={"Temp": "ignore"}).features == ["Outlook"]
