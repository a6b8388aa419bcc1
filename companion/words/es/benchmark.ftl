benchmark-no-habit = No hay ningún hábito llamado «{ $name }». Elige entre { $habits }.
benchmark-looks-unusable = No se puede leer ni escribir { $path }. Bórralo o indica otra carpeta.
