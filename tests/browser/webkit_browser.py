"""A bare WebKit browser, for WebKitWebDriver to start. Run it with the system's Python.

Under its driver, WebKit ignores `print()`. Here that call prints to the PDF named in the argument.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

PDF = Path(sys.argv[1])
DRAFT = PDF.with_suffix(".draft")
# Pyodide takes another path on an iPhone.
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
PRINTING = WebKit2.UserScript(
    "print = () => webkit.messageHandlers.print.postMessage('')",
    WebKit2.UserContentInjectedFrames.TOP_FRAME,
    WebKit2.UserScriptInjectionTime.START,
)


def print_to_file(view):
    operation = WebKit2.PrintOperation.new(view)
    settings = Gtk.PrintSettings()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, DRAFT.as_uri())
    operation.set_print_settings(settings)
    paper = Gtk.PageSetup()
    paper.set_paper_size(Gtk.PaperSize.new("iso_a4"))
    operation.set_page_setup(paper)
    operation.connect("finished", lambda _: DRAFT.replace(PDF))
    operation.print_()


def open_window(_session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    view.get_settings().set_user_agent(IPHONE)
    scripts = view.get_user_content_manager()
    scripts.register_script_message_handler("print")
    scripts.connect("script-message-received::print", lambda *_: print_to_file(view))
    scripts.add_script(PRINTING)
    window = Gtk.Window(default_width=900, default_height=700, child=view)
    window.show_all()
    return view


def start_session(_context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # the name that Selenium asks for
    session.set_application_info(about)
    session.connect("create-web-view", open_window)


context = WebKit2.WebContext.get_default()
context.set_automation_allowed(True)
context.connect("automation-started", start_session)
Gtk.main()
