# La página de las reglas.

rulebook-title = Así jugamos
rulebook-aim = Gana quien se queda antes sin cartas.
rulebook-change = Cambiar las reglas

rulebook-setting-up = Preparación
rulebook-players = Pueden jugar de { $fewest } a { $most } personas.
rulebook-dealer = { $cut ->
    [yes] Cada cual saca una carta. Reparte quien tenga la más alta; los comodines cuentan 0.
   *[no] Reparte cualquiera, a suertes.
}
rulebook-deal = Reparte { $count } cartas a cada persona. Pon otras dos boca arriba en el centro: son la fila.
rulebook-stock = El resto queda boca abajo: es el mazo, del que se roba. Las cartas emparejadas van al descarte.
rulebook-who-starts = Empieza quien está a la izquierda de quien reparte. Se juega siempre en el sentido del reloj.

rulebook-cards = Las cartas
rulebook-numbers = Números: el 1 y del 3 al 10, en cuatro colores.
rulebook-wild-dos = El comodín DOS es un 2 de cualquier color.
rulebook-hash = El # es cualquier número del 1 al 10{ $colour ->
    [alone] . Si lo juegas solo, tiene que ir sobre una carta de su color.
    [always] . Tiene que ir sobre una carta de su color, también en una pareja.
   *[never] . Vale sobre cualquier color.
}

rulebook-matching = Cómo se empareja
rulebook-single = Pon una carta sobre otra de la fila con el mismo número. Una carta de número puede ser de cualquier color.
rulebook-pair = O pon una pareja: dos cartas que sumen ese número, nunca tres. { $one_colour ->
    [yes] Las dos deben ser del mismo color, aunque no sea el de la carta de la fila.
   *[no] Pueden ser de cualquier color.
}
rulebook-allowed = Vale
rulebook-not-allowed = No vale

rulebook-your-turn = Tu turno
rulebook-match-or-draw = { $may_draw ->
    [yes] Empareja o roba una carta. Puedes robar aunque puedas emparejar.
   *[no] Si puedes emparejar, hazlo. Si no puedes, roba una carta.
}
rulebook-go-on = Después de emparejar, descarta ese montón y saca otra carta del mazo. Empareja otra vez o termina.
rulebook-after-draw = Después de robar, puedes emparejar si tienes con qué. Si no, te quedas la carta y termina tu turno.
rulebook-each-once = Puedes emparejar todas las cartas de la fila que quieras, cada una una vez.
rulebook-place-after-draw = Después de robar, empareja o añade a la fila una carta de tu mano.
rulebook-refill = Para terminar el turno, descarta los montones emparejados. Si quedan menos de dos cartas en la fila, complétala con el mazo.

rulebook-bonuses = Bonos de color
rulebook-single-bonus = Una carta del color de la carta de la fila: añade a la fila una carta de tu mano.
rulebook-double-bonus = Una pareja, las dos del color de la carta de la fila: añade una carta, y los demás roban una.
rulebook-bonus-when = Cada jugada gana su propio bono. Se cobran al final, con la fila ya completa.

rulebook-last-cards = Tus últimas cartas
rulebook-two-cards = Si al emparejar te quedan dos cartas, o empiezas el turno con dos, pon una junto a la fila y termina. Cualquiera puede emparejar ese tercer montón, que no se repone.{ $pair_goes_out ->
    [yes] {" "}Si tus dos cartas valen como pareja, también puedes ganar con ellas.
   *[no] {""}
}
rulebook-last-card = Si empiezas el turno con una carta, emparéjala para ganar. Si no puedes, roba una y termina tu turno.
rulebook-call = Siempre que tengas justo dos cartas, di «¡DOS!». Si lo olvidas y te descubren, roba dos al final del turno.
rulebook-going-out = Terminas al emparejar tus últimas cartas o al añadirlas a la fila.

rulebook-winning = Quién gana
rulebook-scoring = Quien se queda sin cartas suma las de los demás: cada número, lo que marca; el comodín DOS, 20; y el #, 40.
rulebook-target = Quien gana reparte la ronda siguiente. Gana la partida quien llega antes a { $target ->
    [one] 1 punto
   *[other] { $target } puntos
}.

rulebook-tips = Dos consejos
rulebook-tip-wild-dos = { $bonuses ->
    [yes] Piénsalo bien antes de juntar dos comodines DOS. Juntos ganan un bono doble, pero por separado pueden ganar dos.
   *[no] No desperdicies dos comodines DOS juntándolos. Cada uno puede ayudarte a soltar otra carta.
}
rulebook-tip-shed = Cuando alguien esté a punto de terminar, suelta tus # y tus comodines DOS. Son los que más puntos dan.

rulebook-questions = Preguntas
rulebook-must-play = ¿Tengo que jugar si puedo?
rulebook-must-play-answer = { $may_draw ->
    [yes] No. Puedes robar una carta en su lugar. Después de emparejar, puedes parar aunque tengas otra jugada.
   *[no] Sí, al empezar tu turno. Después de emparejar una vez, puedes parar aunque tengas otra jugada.
}
rulebook-out-on-pair = ¿Puedo terminar con una pareja?
rulebook-out-on-pair-answer = { $allowed ->
    [yes] Sí. Si tus dos últimas cartas forman una pareja válida para una carta de la fila, ganas.
   *[no] No. Con dos cartas, una va junto a la fila, aunque valgan como pareja. Pero si tienes tres y juegas una pareja, te queda una, y puedes emparejarla enseguida.
}
rulebook-pair-on-hash = ¿Puede ir una pareja sobre un # de la fila?
rulebook-pair-on-hash-answer = Sí, si suma 10 o menos. Quien empareja un # elige su número, así que también vale cualquier carta de número sola.
rulebook-row-wild-dos = ¿Qué va sobre un comodín DOS de la fila?
rulebook-row-wild-dos-answer = Es un 2 del color que elijas. Emparéjalo con otro comodín DOS, con un # o con una pareja de unos.
rulebook-say-dos = ¿Hay que gritar «DOS»?
rulebook-say-dos-answer = { $call ->
    [yes] Sí, siempre que tengas justo dos cartas, incluso a mitad de tu turno.
   *[no] Con estas reglas, no. Grítalo por gusto, si quieres.
}
rulebook-stock-empty = ¿Y si se acaba el mazo?
rulebook-stock-empty-answer = Baraja el descarte y ponlo boca abajo como nuevo mazo. Si no hay descarte, se sigue sin robar.
rulebook-stall = ¿Y si nadie puede emparejar?
rulebook-stall-answer = { $times ->
    [0] Se sigue por turnos. Cada carta robada trae nuevas opciones.
    [one] Si pasa una vuelta entera sin que nadie empareje, se pueden cambiar las dos cartas principales de la fila.
   *[other] Si pasan { $times } vueltas enteras sin que nadie empareje, se pueden cambiar las dos cartas principales de la fila.
}
rulebook-deck = ¿Son 108 cartas o 112?
rulebook-deck-answer = Mattel indica 108, y algunas tiendas, 112. Las reglas no cambian. Esta mesa juega con { $size }.
rulebook-uno = ¿En qué se diferencia del UNO?
rulebook-uno-answer = Se emparejan números: el color solo nunca basta. Hay una fila de cartas en vez de un montón, dos cartas pueden sumarse y puedes emparejar varias veces en un turno.
rulebook-reverse = ¿Hay carta de cambio de sentido?
rulebook-reverse-answer = No. Tampoco hay cartas de saltar turno ni de robar dos, y siempre se juega en el mismo sentido.
rulebook-which = ¿Qué reglas elegimos?
rulebook-advice = ¿Es tu primera vez? Empieza con «{ $easiest }»: no hay bonos que recordar.

rulebook-second-edition = DOS Segunda Edición, con cartas de acción y sin #, es otro juego.
