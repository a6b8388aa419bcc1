# La página en la que se pregunta por unas cartas.

cards-lead = ¿Esto vale? Toca las cartas o muéstralas en una foto.
cards-tap-row = Toca primero la carta de la fila
cards-tap-played = Ahora toca lo que se jugó encima
cards-row-card = Carta de la fila
cards-played = Jugado encima
cards-again = Otra vez
cards-too-many = Son demasiadas cartas. Empieza otra vez.
cards-not-as-it-stands = Así como está, no vale
cards-rules = Reglas con las que juzgar
cards-game-rules = Según las reglas de tu partida: { $rules }

## Una foto

cards-or-photo = O muestra una foto
cards-photo-how = Juzga cada jugada, busca las de una mano y suma los puntos. Deja a la vista la esquina de cada carta. La foto nunca se guarda.
cards-from-camera = Usar la imagen de la cámara
cards-example = Probar con un ejemplo
cards-other-cards = Preguntar por otras cartas
cards-none-seen = No se ve ninguna carta boca arriba. Acércate o busca más luz.
cards-correct = Toca una carta para corregirla.
cards-row = La fila
cards-discards = El descarte
cards-hand = La mano: { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}{ cards-and-unknown }
cards-total = Todas las cartas boca arriba: { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}{ cards-and-unknown }.
cards-and-unknown = { $unknown ->
    [0] {""}
    [one] , más 1 carta sin leer
   *[other] , más { $unknown } cartas sin leer
}
cards-unread = { $cards ->
    [one] 1 carta no se pudo leer y no cuenta. Tócala para decir cuál es.
   *[other] { $cards } cartas no se pudieron leer y no cuentan. Toca cada una para decir cuál es.
}
cards-can-play = Puede jugar
cards-cannot-play = Aquí no puede emparejar
cards-where = ¿Dónde está?
cards-place = { $role ->
    [row] En la fila
    [hand] En la mano
   *[discards] En el descarte
}
cards-on = Sobre { THE($card) }
cards-lowest = El resto de su montón se jugó encima
cards-drop = No es una carta
cards-dropped = Se dijo que esto no es una carta
cards-restore = Sí es una carta
cards-add = Añadir una carta que falta
cards-add-question = ¿Qué carta falta, y dónde?
