## Typed cards

notation-how = Escribe las cartas así: 7 rojo, # azul, comodín o R7.
notation-half-a-card = { $text } necesita un color y un número. { notation-how }
notation-not-one = Hace falta una carta, pero { $text } nombra { $count }. { notation-how }
notation-not-a-card = { $text } no es una carta. { notation-how }
notation-one-or-two = { $text } puede ser una carta o dos. Escribe W2 por cada comodín DOS y B# por un # azul.
notation-coloured-two = { $text } no es una carta de DOS: el único 2 es el comodín DOS, que se escribe W2.
notation-no-such-number = { $text } no es una carta de DOS: los números son el 1 y del 3 al 10.

## Photos

picture-is-a-folder = { $name } es una carpeta, no una imagen.
picture-missing = { $name } no existe.
picture-not-opened = No se puede abrir { $name }: { $cause }.
picture-empty = El archivo { $name } está vacío.
picture-too-many-pixels = { $name } tiene más de { $most } megapíxeles. Usa una imagen más pequeña.
picture-too-many-bytes = { $name } ocupa más de { $most } MB. Usa una imagen más pequeña.
picture-damaged = La imagen { $name } está incompleta o dañada. Vuelve a copiarla o toma otra foto.
picture-unknown-kind = { $name } no es una imagen que se pueda leer. Usa JPEG, PNG, WebP, HEIC o AVIF.
