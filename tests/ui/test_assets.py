from linreg_ui.stage.assets import PLOTLY, assets, content


def test_plotly_is_served_unwrapped_with_its_licences():
    original, served = assets()[PLOTLY].read_bytes(), content(assets()[PLOTLY])
    assert b"function(root, factory)" in original
    assert b"function(root, factory)" not in served
    assert len(original) - len(served) < 400
    assert served.lower().count(b"license") == original.lower().count(b"license")
