# The Set-up page, the live picture, and files on their way in.

camera-phone = Usar un teléfono como cámara
camera-a-phone = Un teléfono
camera-use = Usar { $name }
camera-no-webcam = Esta computadora no tiene cámara web. Si conectas una, aparecerá aquí.
camera-try-again = Reintentar
camera-code = Código QR de la cámara
camera-show-code = Mostrar el código QR
camera-step-scan = Escanea este código con un teléfono en la misma red wifi.
camera-step-allow = Sigue los pasos en el teléfono y permite la cámara.
camera-step-prop = Colócalo hasta que diga «Las cartas se leen bien».
camera-link-can = Ese teléfono solo envía su imagen, cifrada, a esta computadora. No se graba nada.
camera-phone-silent = No llega imagen del teléfono. Desbloquéalo y deja abierta la página de la cámara, o escanea el código en Ajustes.
camera-paused = La partida está en pausa, así que la cámara está apagada.
camera-looking = Mirando la mesa…
camera-reads-well = Las cartas se leen bien
camera-to-table = Ir a la mesa
camera-off = Apagar
camera-others = Otras cámaras y videos
camera-address = Dirección o ruta
camera-watch = Ver
camera-video = Elegir un video
camera-demo = Ver la demo
camera-nothing-typed = Escribe la dirección de una transmisión o la ruta de un video.

camera-place-phone = Un teléfono: sobre unos libros, en una taza o un soporte, inclinado hacia las cartas.
camera-place-laptop = Una portátil: sobre una caja, con la tapa inclinada hacia abajo.
camera-place-view = A unos 40 cm de altura, con la fila, el mazo y el descarte a la vista.

camera-dark = La mesa está muy oscura. Enciende una lámpara o acerca una.
camera-no-cards = No se ve ninguna carta. Pon dos boca arriba y apunta la cámara hacia ellas.
camera-small = Las cartas se ven muy pequeñas. Acerca la cámara.
camera-slanted = La cámara está muy baja. Súbela e inclínala hacia abajo.
camera-blurred = La imagen está borrosa. Limpia la lente, aleja la cámara o pon más luz.
camera-glare = La luz se refleja en una carta. Mueve un poco la lámpara o la cámara.
camera-at-edge = Hay una carta en el borde de la imagen. Centra la fila o aleja la cámara.

camera-live = La mesa, en directo
camera-still = Las cartas tal como se fotografiaron
camera-waiting = Esperando la imagen…
camera-no-peeking = Sin mirar
camera-hand-shown = Alguien está mostrando su mano para pedir una pista.
camera-show-table = Volver a ver la mesa
camera-zoom-out = Imagen completa
camera-zoom-in = Acercar a las cartas
camera-title = Cámara
camera-about = Apunta una a la mesa y el asistente seguirá la partida. Su imagen se queda en esta computadora.
camera-address-about = La dirección de una aplicación de cámara, como http://192.168.1.23:8080/video, o la ruta de un video. Si lleva contraseña, nunca se guarda.
camera-chosen-there = La cámara está apagada. Se elige en la computadora, en Ajustes.
camera-stays-there = La cámara está encendida. Su imagen solo se ve en la computadora.
camera-is-off = La cámara está apagada.
camera-on = Encenderla
camera-choose = Elegir una cámara

upload-take = Tomar una foto
upload-choose = Elegir una foto
upload-unnamed = El archivo
upload-lost = El archivo no llegó. Elígelo otra vez.
upload-not-copied = No se pudo copiar { $name }: { $cause }. Escribe su ruta.
upload-too-large = { $name } ocupa más de { $megabytes } MB. Usa un archivo más pequeño.
upload-no-room = En el disco de la computadora no cabe una copia de { $name }. Escribe su ruta o libera espacio.
upload-video-too-large = { $name } ocupa más de { $gigabytes } GB. Escribe su ruta y no hará falta copiarlo.
