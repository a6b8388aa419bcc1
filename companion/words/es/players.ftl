# Quién juega, y con qué reglas.

players-title = Jugadores y reglas
players-who = ¿Quién juega?
players-order = En el orden de la mesa, en el sentido del reloj.
players-placeholder = Jugador { $seat }
players-name-in = Nombre del asiento { $seat }
players-deals = reparte
players-seat-deals = el asiento { $seat } reparte
players-sits-out = descansa
players-seat-sits-out = el asiento { $seat } descansa
players-move-up = Subir el asiento { $seat }
players-remove = Quitar el asiento { $seat }
players-add = Añadir jugador
players-random-dealer = Sortear quién reparte
players-due-dealer = Reparte a quien le toque
players-leaving = { COUNT($names) ->
    [one] Al guardar se va { $names }.
   *[other] Al guardar se van { $names }.
}
players-how = ¿Con qué reglas?
players-rule-set = { $title }, a { $target }
players-start = Empezar la partida
players-save = Guardar los cambios
players-check-deck = ¿Tienes un minuto? Mira qué tal se leen tus cartas.
players-first-edition = Esto es para la primera edición de DOS, con cartas #. DOS Segunda Edición es otro juego.
players-scores-kept = Los puntos se conservan. Quien se va y vuelve con el mismo nombre recupera los suyos.
players-game-waits = Tu partida sin terminar queda en el Historial, donde puedes reanudarla.
players-camera = Una cámara, si quieres

options-target = Jugar a
options-target-unit = puntos
options-more = Más opciones
options-pairs = La pareja debe ser de un color
options-draw = Puedes robar aunque puedas emparejar
options-last-pair = Puedes salir con tus dos últimas cartas en pareja
options-hash = Un # necesita el color de la carta de la fila
options-hash-when = { $when ->
   *[never] nunca
    [alone] si se juega solo
    [always] siempre
}
options-stall = Ofrecer otra fila si nadie empareja en
options-stall-unit = vueltas (0: nunca)
options-deck = Nuestra baraja tiene
options-bad-target = Escribe la meta como un número entero de hasta cinco cifras.
options-bad-stall = Escribe las vueltas como un número entero, o 0 para nunca.
