# La página de la foto.

photo-title = Leer una foto
photo-lead = Mira si una jugada vale, qué puede jugar una mano y cuántos puntos suman las cartas.
photo-how = Tómala desde arriba, con la esquina de cada carta a la vista. Se lee en esta computadora y nunca se guarda.
photo-from-camera = Usar la imagen de la cámara
photo-example = Probar con un ejemplo
photo-put-away = Quitar la foto
photo-rules = Juzgar según
photo-no-cards = No se ve ninguna carta boca arriba. Acércate o busca más luz.
photo-tap-to-correct = Toca una carta para corregirla.
photo-row = La fila
photo-discards = El descarte
photo-hand = La mano: { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}{ photo-and-unknown }
photo-total = Todas las cartas boca arriba: { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}{ photo-and-unknown }.
photo-and-unknown = { $unknown ->
    [0] {""}
    [one] , más 1 carta sin leer
   *[other] , más { $unknown } cartas sin leer
}
photo-unknown = { $cards ->
    [one] 1 carta no se pudo leer y no cuenta. Tócala para decir cuál es.
   *[other] { $cards } cartas no se pudieron leer y no cuentan. Toca cada una para decir cuál es.
}
photo-moves = Jugadas posibles
photo-no-free-row = En la foto no hay ninguna carta libre en la fila, así que no hay jugadas que mostrar.
photo-is-row = Es de la fila
photo-is-hand = Es de una mano
photo-is-discard = Es del descarte
photo-drop = No es una carta
photo-remove = Quitarla
photo-dropped = No son cartas
photo-restore = Sí es una carta
photo-add = Añadir una carta que falta
photo-add-question = ¿Qué carta falta, y dónde?
photo-add-hand = En la mano
photo-add-row = En la fila
photo-add-on = Sobre { THE($card) }
