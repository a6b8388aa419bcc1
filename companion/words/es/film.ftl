# Puntuar un video, lo que hay que revisar, Compartir y «Eso estuvo mal».

film-title = Puntuar un video
film-lead = Apoya un teléfono y graba la velada. El asistente ve el video por su cuenta y guarda la partida con sus rondas, jugadas y puntos.
film-choose = Elegir el video
film-copied = La computadora guarda una copia hasta que se cierre el asistente. No va a ningún otro sitio.
film-path = O indica su ruta, y no se copia nada
film-open = Abrir
film-no-file = No hay ningún archivo en «{ $path }». Indica la ruta completa del video.
film-not-read = No se pudo puntuar { $name }: { $cause }.
film-length = { $minutes ->
    [one] Un minuto, más o menos
   *[other] { $minutes } minutos
}
film-other = Elegir otro
film-first-plays = Empieza el primer nombre
film-start = Puntuar el video
film-scoring = Puntuando { $name }
film-reached = { $minutes ->
    [0] Empezando…
    [one] 1 minuto visto
   *[other] { $minutes } minutos vistos
}
film-left = { $minutes ->
    [one] Queda un minuto, más o menos
   *[other] Quedan unos { $minutes } minutos
}
film-left-seconds = Quedan unos { $seconds } segundos
film-unattended = Puedes salir de esta página o jugar mientras tanto. Deja el asistente en marcha.
film-cancelled = Cancelado. No se ha guardado nada.
film-done = { $count ->
    [one] { $name } se ha guardado como una partida.
   *[other] { $name } se ha guardado como { $count } partidas.
}
film-known = Este video ya está puntuado. Para puntuarlo con otros nombres u otras reglas, borra antes { $count ->
    [one] su partida
   *[other] sus partidas
} en el historial.
film-another = Puntuar otro video
film-no-game = No se encontró ninguna partida en { $name }, así que no se ha guardado nada. { $why }
film-no-moves = No se vio a nadie jugar una carta.
film-damaged = El video está dañado, así que pueden faltar jugadas.
film-trouble = En { JOIN($times, by: ", ") }{ $more ->
    [0] {""}
   *[other] {" "}y { $more } más
}: { $text }
film-gone = { $name } ya no está donde estaba. Para ver sus imágenes, vuelve a elegirlo en Puntuar un video.
film-saved = Guardado como la partida { $id }
film-saved-before = Ya estaba guardado, como la partida { $id }
film-needs-players = Una partida guardada necesita sus jugadores. Escríbelos así: --players Ann,Bo
film-needs-a-file = --save-game necesita un archivo de video. Para llevar los puntos en directo, usa el panel.

checks-title = Por revisar{ $count ->
    [one] {""}
   *[other] : { $place } de { $count }
}
checks-skip = Saltar →
checks-put-right = Corregir
checks-foul-stands = Sí, fue falta
checks-allow = Permitirla

share = Compartir
share-totals = Totales, ronda a ronda
share-moments = Momentos de la partida

mistake-button = Eso estuvo mal
mistake-what = ¿Qué estuvo mal?
mistake-missed = No vio una jugada
mistake-row = La fila
mistake-score = Los puntos de la ronda { $round }
mistake-other = Otra cosa
mistake-happened = ¿Qué pasó en realidad?
mistake-who = { $kind ->
    [score] ¿Quién se quedó sin cartas?
    [draw] ¿Quién robó?
   *[other] ¿Quién jugó?
}
mistake-cards = Toca una carta para cambiarla
mistake-was-legal = Fue válida
mistake-was-illegal = No fue válida
mistake-next = Siguiente
mistake-name-the-cards = Toca cada carta que tenga una interrogación e indica cuál es.
mistake-unchanged = Eso es justo lo que vio el asistente. Cambia lo que estuvo mal.
mistake-more = ¿Quieres añadir algo con tus palabras?
mistake-say-what = Di en pocas palabras qué estuvo mal.
mistake-picture = Incluir esta imagen en el archivo
mistake-ready = Esto es lo que dice el archivo
mistake-seat = Asiento { $seat }
mistake-wrong = El asistente vio: { $fact }
mistake-right = Lo que pasó: { $fact }
mistake-denied = Eso no pasó.
mistake-note = Con palabras: { $note }
mistake-fact-play = { $name } jugó { THE($cards) } sobre { THE($target) }{ $status ->
    [legal] , jugada válida
    [illegal] , jugada no válida
   *[other] , sin veredicto
}.
mistake-fact-place = { $name } puso { THE($cards) } en la fila.
mistake-fact-draw = { $name } robó una carta.
mistake-fact-row = { COUNT($cards) ->
    [0] La fila estaba vacía.
   *[other] La fila era { THE($cards) }.
}
mistake-fact-score = { $name } ganó la ronda: +{ $points }.
mistake-holds = También contiene dónde estaban las cartas y los brazos en esta ronda, las jugadas de la partida, las reglas, la versión y el tipo de computadora. No contiene ningún nombre{ $picture ->
    [yes] , y solo esta imagen.
   *[no] {" "}ni ninguna imagen.
}
mistake-no-looks = No se conserva lo que vio la cámara en esta ronda, así que este archivo no se puede reproducir.
mistake-save = Guardar el archivo
mistake-pass-on = No se envía nada. Si quieres ayudar, pásale el archivo a quien te dio el asistente. Tu partida se queda como está.
mistake-unreadable = { $name } está dañado, o no es un archivo guardado con «Eso estuvo mal».
mistake-misses = Sigue sin verse: { $fact }
mistake-sees = Se sigue viendo: { $fact }
mistake-mended = Esta reproducción acierta.

watch-bad-frame = Da cada fotograma como (segundos, imagen): segundos que nunca bajen y una matriz BGR de 8 bits.
