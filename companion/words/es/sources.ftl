## Cameras

camera-unplugged = La cámara { $name } no está conectada. Vuelve a conectarla y la partida sigue.
camera-busy = La cámara { $name } no da imagen. Cierra otros programas que la usen, como una videollamada, y permite la cámara en los ajustes de privacidad del equipo.
camera-frozen = La cámara { $name } se ha congelado. Desconéctala y vuelve a conectarla.
camera-asking = Tu Mac pide permiso para usar la cámara. Haz clic en Permitir.
camera-forbidden = Tu Mac bloquea la cámara. En Ajustes del Sistema, Privacidad y seguridad, Cámara, permite Terminal. Luego vuelve a empezar.
source-unknown = «{ $text }» no es un archivo de video, la dirección de una transmisión ni una cámara. { $count ->
        [0] No hay ninguna cámara conectada.
       *[other] Cámaras conectadas: { $cameras }.
    }

## Streams

stream-not-an-address = Eso no es la dirección de una transmisión. Debe ser como http://192.168.1.23:8080/video o empezar por rtsp://
stream-unreachable = { $name } no responde. Revisa la dirección y que los dos equipos estén en la misma red wifi.
stream-refused = No hay ninguna transmisión en { $name }. Inicia el servidor en la app de cámara y revisa el número tras los dos puntos.
stream-silent = { $name } responde, pero no envía imagen. Revisa que la app de cámara esté abierta y con la pantalla encendida.
stream-stopped = La imagen de { $name } se ha detenido. Revisa que la app de cámara esté abierta y con la pantalla encendida.
stream-needs-password = { $name } pide usuario y contraseña. Ponlos en la dirección, así: usuario:contraseña@{ $name }
stream-wrong-password = { $name } pide identificación y no da imagen. Revisa el usuario y la contraseña de la dirección.
stream-needs-path = { $name } responde, pero no con video. Añade /video a la dirección.
stream-not-video = { $name } responde, pero no con video. Compara el final de la dirección con el de la app de cámara.
stream-not-secure = { $name } no tiene un certificado de confianza. Empieza la dirección por http://

## The computer

trouble-asleep = Este equipo estaba suspendido y puede haberse perdido jugadas. Revisa la fila y a quién le toca, y deja la tapa abierta.
trouble-too-slow = Este equipo es demasiado lento para seguir cada jugada. Cierra otros programas, enchúfalo o baja la resolución de la cámara.

## Video files

video-unplayable = { $name } no es un video que se pueda reproducir. Está dañado o es de un tipo desconocido.
video-empty = { $name } no es un video: el archivo está vacío. Vuelve a copiarlo.
video-unfinished = { $name } se corta antes de su índice, así que no se puede reproducir. Vuelve a copiarlo.
video-is-photo = { $name } es una foto, no un video. Usa Consultar cartas o el comando read.
video-is-sound = { $name } no es un video: tiene sonido, pero no imagen.
video-is-other = { $name } no es un video, sino otro tipo de archivo.
video-cut-off = { $name } se corta en { $reached } de { $length }. Vuelve a copiarlo para ver el resto.
