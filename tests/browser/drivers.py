"""Firefox and WebKit under WebDriver. In both, the page's `print()` writes a PDF file.

Each driver is given by its path, so Selenium downloads none. Neither browser calls an outside host.
"""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from support import program

PRINTER = "print.printer_Mozilla_Save_to_PDF"
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # the test's host is an IP address, and nothing else is found
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "print.always_print_silent": True,
    "print_printer": "Mozilla Save to PDF",
    f"{PRINTER}.print_to_file": True,
}


def environment(home):
    """A home folder of its own, and none of the user's proxies, display or session bus."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextmanager
def firefox(home, pdf):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in (FIREFOX_PREFERENCES | {f"{PRINTER}.print_to_filename": str(pdf)}).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home, pdf):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("/usr/bin/python3")
    options.add_argument(str(Path(__file__).with_name("webkit_browser.py")))
    options.add_argument(str(pdf))
    path = program("WebKitWebDriver")
    with screen() as display:
        settings = {
            "DISPLAY": display,
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
            "GTK_PRINT_BACKENDS": "file",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = WebKitService(path, env=environment(home) | settings)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def screen():
    command = [program("Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
