no-such-language = There is no language "{ $asked }". Choose { OR($languages) }.
input-line = Line { $number }: { $problem }
input-field-missing = "{ $name }" is missing.
input-not-json = Each line must be one JSON object, in UTF-8.
needs-libgl = OpenCV needs libGL. On Debian or Ubuntu run: sudo apt install libgl1 libglib2.0-0
bad-usage = { $problem } See: dos-companion --help
