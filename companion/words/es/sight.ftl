## Recorded looks

looks-unwritable = No se puede escribir la grabación en { $path }. Comprueba que la carpeta existe y tiene espacio.
looks-foreign = { $name } no es una grabación de miradas. Haz una con watch --record.
looks-other-version = { $name } se grabó con otra versión de DOS Companion. Vuelve a grabar el vídeo con esta.
looks-damaged = { $name } está dañado o cortado a partir de { $seconds } s. El resto no se puede reproducir.
