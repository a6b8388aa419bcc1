no-such-language = No existe el idioma "{ $asked }". Elige { OR($languages) }.
input-line = Línea { $number }: { $problem }
input-field-missing = Falta "{ $name }".
input-not-json = Cada línea debe ser un objeto JSON, en UTF-8.
needs-libgl = OpenCV necesita libGL. En Debian o Ubuntu ejecuta: sudo apt install libgl1 libglib2.0-0
bad-usage = { $problem } Consulta: dos-companion --help
