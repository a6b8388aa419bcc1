## Recorded looks

looks-unwritable = No se puede escribir la grabación en { $path }. Comprueba que la carpeta existe y tiene espacio.
looks-foreign = { $name } no es una grabación de miradas. Haz una con watch --record.
looks-other-version = { $name } se grabó con otra versión de DOS Companion. Vuelve a grabar el vídeo con esta.
looks-damaged = { $name } está dañado o cortado a partir de { $seconds } s. El resto no se puede reproducir.

## Why the table cannot be followed

sight-grey = La imagen está en blanco y negro, así que no se leen los colores de las cartas. Apaga el modo nocturno de la cámara o añade luz.
sight-adrift = La cámara ha perdido la mesa. Vuelve a apuntarla a las cartas y quita lo que tenga delante.
sight-hurried = Este vídeo va demasiado rápido para arbitrarlo. Usa uno grabado a velocidad normal.
