benchmark-no-habit = No hay ningún hábito llamado «{ $name }». Elige entre { $habits }.
benchmark-progress-unwritable = No se puede escribir { $path }. Indica un archivo en una carpeta que exista.
benchmark-not-progress = { $path } no es un archivo de progreso de esta medición.
