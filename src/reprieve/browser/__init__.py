"""The front end of the static site. It runs on Pyodide in a Web Worker: see `site/worker.js`."""
