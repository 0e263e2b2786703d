"""The game as a static site: the same page, with the service running in Pyodide.

`compiling` and `building` make the files, and `folder` writes them. `browser/` holds what the site
adds to the page, `worker` is what runs in Pyodide, and `runtime/` pins what comes from npm.
"""
