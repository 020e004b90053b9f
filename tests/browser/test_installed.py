"""The wheel, installed outside the checkout and started from another folder."""

import os
import subprocess
import sys

from playwright.sync_api import expect

from explorer.bundled import ROOT
from tests.browser.driver import pick, serving


def test_the_wheel_has_its_samples_translations_and_settings(tmp_path, visit):
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, ROOT]
    subprocess.run(install, check=True)
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = [sys.executable, "-c", "from explorer.bundled import ROOT; print(ROOT)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(site))

    (tmp_path / "mine.csv").write_text("sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n")
    command = [site / "bin" / "bayes-explorer", "mine.csv", "--no-browser", "--port"]
    with serving(command, **elsewhere) as (address, _):
        page = visit("/?lang=zh", at=address)
        expect(page.locator(".verdict")).to_have_text("答案是类别“yes”，后验概率为 75.0%。")
        expect(page.locator("html")).to_have_css("font-size", "15px")  # from config.toml
        pick(page, "示例", "李航的例题")
        expect(page.locator(".products")).to_contain_text("1/45")
