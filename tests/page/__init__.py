"""The page in real Chromium and Firefox. They share one server, and each has one tab."""
