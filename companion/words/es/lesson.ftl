# «Aprende en cinco minutos». Cada reto tiene un título, una línea por tarea y una moraleja.

lesson-menu = Lección
lesson-title = Aprende en cinco minutos
lesson-welcome = Gana quien se queda antes sin cartas. Solo hay que sumar un poco.
lesson-how = Lo aprenderás con { $count } pequeños retos. Si fallas, lo intentas otra vez.
lesson-which-rules = ¿Con qué reglas?
lesson-start = ¡Vamos!
lesson-puzzle = Reto { $number }: { $title }{ $solved ->
    [yes] , resuelto
   *[no] {""}
}
lesson-puzzles = Retos
lesson-show-me = Muéstramelo
lesson-next = Siguiente
lesson-leave = Volver al principio
lesson-well-done = { $number ->
    [0] ¡Sí!
    [1] ¡Muy bien!
    [2] ¡Eso es!
   *[3] ¡Genial!
}
lesson-beside-the-point = Eso también vale, pero este reto pide otra cosa.
lesson-finished = ¡Ya sabes jugar al DOS!
lesson-nearly = ¡Ya casi está!
lesson-stars = Has resuelto { $solved } de { $count } retos.
lesson-practise = Jugar una ronda de práctica
lesson-again = Empezar de nuevo

lesson-same-title = El mismo número
lesson-same-task = Toca tu 5. Luego toca el 5 de la fila.
lesson-same-moral = Eso es emparejar: el mismo número, de cualquier color.

lesson-pair-title = Dos cartas que suman
lesson-pair-task = Toca dos cartas que sumen 5. Luego toca el 5.
lesson-pair-moral = 2 + 3 son 5. La carta negra es el comodín DOS: un 2 de cualquier color.

lesson-one-colour-title = La pareja, de un color
lesson-one-colour-task = Suma 7 con dos cartas del mismo color.
lesson-one-colour-moral = Las dos son verdes, y 3 + 4 son 7. La carta de la fila puede ser de cualquier color.

lesson-any-colours-title = Parejas de cualquier color
lesson-any-colours-task = Suma 7 con dos cartas.
lesson-any-colours-moral = 3 + 4 son 7, sean del color que sean. Una carta o dos, pero nunca tres.

lesson-wild-dos-title = El comodín DOS
lesson-wild-dos-task = El comodín DOS es un 2 de cualquier color. Usa solo uno para formar una pareja.
lesson-wild-dos-moral = 7 + 2 son 9. Dos comodines DOS en el 4 azul serían un desperdicio: cada uno ayuda a soltar otra carta.
lesson-waste = Vale, ¡pero es un desperdicio! Cada comodín DOS ayuda a soltar otra carta. Prueba con uno en el 9.

lesson-hash-title = La carta #
lesson-hash-task = Un # puede ser cualquier número. ¿Dónde puede ir tu # azul, él solo?
lesson-hash-moral = Azul sobre azul: el # cuenta como un 5. No podía ir en el 9 verde.

lesson-any-hash-title = La carta #
lesson-any-hash-task = Un # puede ser cualquier número del 1 al 10. Pon el tuyo en una carta de la fila.
lesson-any-hash-moral = Tu # se ha convertido en el número que necesitabas. Vale sobre cualquier color.

lesson-going-on-title = Sigue jugando
lesson-going-on-task = Empareja una carta y mira qué pasa en la fila.
lesson-go-again-task = Ha salido una carta nueva y sigue siendo tu turno. ¡Emparéjala!
lesson-going-on-moral = Cada vez que emparejas sale una carta nueva. Sigue mientras puedas.

lesson-whole-row-title = Empareja toda la fila
lesson-whole-row-task = En tu turno puedes emparejar cada carta de la fila una vez. Empareja una.
lesson-other-card-task = Sigue siendo tu turno. ¡Empareja la otra!
lesson-finish-task = No queda nada que emparejar. Toca «Ya he emparejado».
lesson-whole-row-moral = Las cartas emparejadas se retiran, y salen otras para quien juega después.

lesson-draw-title = ¿No puedes? Roba
lesson-draw-task = No puedes emparejar nada. Toca el mazo para robar una carta.
lesson-drawn-task = ¡Qué suerte, un 3! Puedes jugarlo ahora mismo.
lesson-draw-moral = Se roba una sola carta. Si no te sirve, te la quedas y termina tu turno.

lesson-draw-place-title = ¿No puedes? Roba
lesson-place-task = Sigues sin poder, así que añade una carta a la fila. Toca una cualquiera y luego el hueco.
lesson-draw-place-moral = Después de robar, emparejas o añades una carta a la fila. La fila puede crecer.

lesson-single-title = El bono de color
lesson-single-task = Empareja el 8 verde con una carta de su mismo color.
lesson-no-bonus = Vale, pero no da bono. Usa solo el color de la carta de la fila.
lesson-finish-for-bonus-task = ¡Bono! Toca «Ya he emparejado» para cobrarlo.
lesson-place-bonus-task = Ahora suelta una carta más: toca una cualquiera y luego el hueco.
lesson-single-moral = Si también coincide el color, pones una carta más en la fila.

lesson-double-title = El bono doble
lesson-double-task = Empareja el 9 azul con dos cartas azules.
lesson-double-moral = Con una pareja del color de la carta de la fila, añades una carta y los demás roban una.

lesson-call-title = ¡Di DOS!
lesson-call-task = Empareja el 7 y cuenta tus cartas.
lesson-call-now-task = Te quedan dos cartas. Rápido, toca «¡DOS!».
lesson-call-moral = Di «¡DOS!» siempre que tengas dos cartas. Si lo olvidas y te descubren, robas dos.

lesson-third-pile-title = Tus últimas cartas
lesson-third-pile-task = Ya casi terminas. Empareja el 6.
lesson-two-left-task = ¡Te quedan dos! Una va junto a la fila, como tercer montón. Toca una carta y luego el hueco.
lesson-last-card-task = Bip ya ha jugado y te toca a ti. ¡Empareja tu última carta para ganar!
lesson-third-pile-moral = ¡Ganas la ronda! Si tu última carta no sirviera, robarías una y esperarías.

lesson-shed-title = Los comodines salen caros
lesson-shed-task = ¡A Bip le queda una carta! Lo que te quede serán sus puntos. Juega tu carta más cara.
lesson-keeps-hash = Vale, pero tu # le daría 40 puntos a Bip. Juégalo primero.
lesson-shed-moral = Un # vale 40 puntos, y un comodín DOS, 20. Suéltalos antes de que alguien termine.

lesson-adding-title = A sumar
lesson-adding = Has ganado, así que sumas las cartas de Bip. El comodín DOS vale 20, y el #, 40. ¿Cuántos puntos son?
lesson-slip-hash = Casi. El # vale 40 puntos.
lesson-slip-wild-dos = Casi. El comodín DOS se juega como un 2, pero vale 20 puntos.
lesson-adding-moral = 20 + 3 + 7 + 40 son 70. Gana la partida quien llega antes a { $target } puntos.
lesson-by-rules = Reglas: { $rules }
