from prism.coach.model.opinion import KINDS, OUTPUTS, Calibration, opinion_of


def opinion(calibration, **given):
    outputs = [-9.0] * max(where.stop for where in OUTPUTS.values())
    for name, values in given.items():
        outputs[OUTPUTS[name]] = values
    return opinion_of(outputs, calibration)


def logits(names, **given):
    return [given.get(name, -9.0) for name in names]


def test_calibration_makes_an_overconfident_network_less_sure():
    given = {"kind": logits(KINDS, correction=3, question=0), "weak": [3, 3]}
    raw, calibrated = opinion(Calibration(), **given), opinion(Calibration(0.5, 0.5, -0.5), **given)
    assert 0.5 < calibrated.kinds["correction"] < raw.kinds["correction"]
    assert 0.5 < calibrated.weak < raw.weak


def test_extreme_outputs_stay_in_range():
    extreme = opinion(Calibration(), scores=[1e4, -1e4], weak=[-1e4, -1e4], kind=logits(KINDS, reply=1e4))
    assert (extreme.specificity, extreme.decomposition, extreme.weak, extreme.kinds["reply"]) == (10, 0, 0, 1)
