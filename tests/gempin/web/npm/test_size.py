from scripts.bench import browser


def test_the_bundled_element_stays_under_40_kb(from_npm):
    from_npm("esbuild")
    bundled, as_written = (float(figure.split()[0]) for _, figure in browser.size_rows())
    assert 10 < bundled < min(40, as_written)
