# Lo que dice el entrenador.

## Qué hacer

coach-put = Pon { THE($cards) } sobre el { $target }.
coach-sum = { $first } + { $second } son { $total }.
coach-counts-as = Tu { $card } vale { $number }.
coach-row-counts-as = El { $card } vale { $number }.
coach-single-bonus = Son del mismo color, así que además bajas una carta.
coach-double-bonus = { $lay_down ->
    [yes] Todas son de un color, así que además bajas una carta y los demás roban.
   *[no] Todas son de un color, así que los demás roban.
}
coach-place = Baja { THE($cards) } a la fila.
coach-place-after-refill = Repón la fila y luego baja { THE($cards) }.
coach-place-beside = Tienes dos cartas: pon { THE($cards) } junto a la fila y termina tu turno.
coach-place-any = Baja a la fila las { $count } cartas que quieras.
coach-draw = Roba una carta.
coach-stop-matching = Deja de emparejar y repón la fila.
coach-pass = Termina tu turno.

## Qué viene después

coach-call = ¡Di «DOS» cuando tengas dos cartas!
coach-then-match-or-place = Luego empareja o baja una carta.
coach-then-over = Con eso termina tu turno.
coach-then-may-match = Si entonces puedes emparejar, puedes hacerlo.
coach-then-look-again = Retira el montón y busca otra jugada.
coach-then-two-left = { $pair_goes_out ->
    [yes] Retira el montón. Luego gana con tu última pareja, o pon una de las dos junto a la fila.
   *[no] Retira el montón y pon una de tus dos últimas cartas junto a la fila.
}

## Por qué esta jugada

coach-wins = Te quedas sin cartas: ¡ganas la ronda!
coach-sure-win = ¡Puedes ganar en este turno, salga lo que salga!
coach-waste = Dos comodines DOS sobre el { $target } son un desperdicio. Cada uno podría formar su pareja.
coach-sheds-wilds = Alguien está por ganar, y se llevaría { $points } puntos por { THE($cards) }.
coach-last-card = Tu { $card } puede ganar el próximo turno, si el { $target } sigue ahí.
coach-match-after-draw = Puedes emparejar después de robar, y la carta nueva quizá ayude.
coach-keeps-wild = Así guardas tu { $card }, que { $dos ->
    [yes] combina con cualquier color
   *[no] vale cualquier número
}.
coach-still-possible = Después aún puedes poner { THE($cards) } sobre el { $target }.
coach-next-match = Luego también puedes poner { THE($cards) } sobre el { $target }.
coach-fewer-left = { $count ->
    [one] Te queda 1 carta
   *[other] Te quedan { $count } cartas
}, en vez de { $other }.
coach-others-draw = Los demás tienen que robar { $count ->
    [one] una carta
   *[other] { $count } cartas
}.
coach-hash-away = Así no le dejas al siguiente el { $card }, que es muy fácil.
coach-leaves-missed = Dejas el { $card }, que el siguiente no emparejó antes.
coach-places-one = Un 1 es difícil para el siguiente: ninguna pareja suma 1.
coach-more-reach = { $count ->
    [one] La carta que guardas tiene más formas de emparejar.
   *[other] Las cartas que guardas tienen más formas de emparejar.
}
coach-keeps-small = Así guardas { THE($cards) }. Las cartas bajas ayudan a formar parejas.
coach-sheds-big = Te libras del { $card }. Con cartas altas cuesta formar parejas.
coach-harder-row = Le dejas al siguiente cartas más difíciles de emparejar.
coach-more-points = Te libras de { $points } puntos, en vez de { $other }.
coach-sheds-more = Te libras de más cartas.
coach-keeps-match = Así guardas { THE($cards) } para el próximo turno, si el { $target } sigue ahí.
coach-fewer-fresh = Así salen menos cartas nuevas para el siguiente.
coach-passes-over = El entrenador prefiere eso a soltar más cartas ahora, con { THE($cards) }.
coach-close-call = Está muy parejo: la segunda mejor jugada es casi igual de buena.
coach-rated-higher = El entrenador cree que esta jugada saldrá mejor.
coach-only-match = Es tu única jugada.
coach-cards-alike = No hay otra carta que elegir.
coach-drew-to-last = Si robas con una sola carta, esperas al próximo turno.

## Por qué no esa jugada

coach-risks-wilds = Alguien está por ganar, y guardar { THE($cards) } arriesga { $points } puntos.
coach-spends-wild = Gastas tu { $card }.
coach-more-left = Te quedan { $count } cartas, en vez de { $other }.
coach-hash-left = Dejas en la fila el { $card }, que es fácil de emparejar.
coach-less-reach = { $count ->
    [one] La carta que guardas tiene menos formas de emparejar.
   *[other] Las cartas que guardas tienen menos formas de emparejar.
}
coach-spends-small = Gastas { THE($cards) }. Las cartas bajas ayudan a formar parejas.
coach-keeps-big = Te quedas con el { $card }. Con cartas altas cuesta formar parejas.
coach-easier-row = Le dejas al siguiente cartas más fáciles de emparejar.
coach-sheds-fewer = Te libras de menos cartas.
coach-adds-card = Primero añades una carta a tu mano.
coach-more-fresh = Salen más cartas nuevas para el siguiente.
coach-as-good = Es casi igual de buena.
coach-rated-lower = Al entrenador le gusta menos.

## Por qué nada empareja

coach-no-match = Nada de tu mano empareja con la fila.
coach-needs-any = El { $target } acepta cualquier carta con número.
coach-needs-single = El { $target } necesita { A($number) }.
coach-needs = El { $target } necesita { A($number) }, o dos cartas { $one_colour ->
    [yes] del mismo color que
   *[no] que
} sumen { $number }.
coach-miss-hash = Tu { $card } solo puede ir sin pareja sobre una carta { COLOUR($card, form: "f") }.
coach-miss-colour = { CAP(THE($cards)) } suman { $total }, pero no son del mismo color.

## Empujoncitos

coach-nudge-match = Puedes emparejar el { $target }.
coach-nudge-pair = Busca una pareja.
coach-nudge-win = ¡Hasta puedes ganar en este turno!
coach-nudge-two-left = Tienes dos cartas, así que una va junto a la fila. ¿Cuál es más fácil de jugar después?
coach-nudge-place = Toca bajar de tu mano. ¿Qué carta te hace menos falta?
coach-nudge-wait = Puedes emparejar, pero no tienes que hacerlo ahora.
coach-nudge-draw = No puedes emparejar, así que roba una carta.
coach-nudge-pass = No hay nada más que jugar en este turno.

## Datos incorrectos

coach-needs-cards = La mano necesita al menos una carta.
coach-short-row = La fila siempre tiene al menos dos cartas. Indícalas todas, o antes saca { $count ->
    [one] una
   *[other] dos
} del mazo.
coach-round-over = Cada uno de los demás tiene al menos una carta; si no, la ronda ha terminado.
coach-no-weights = { $path } no contiene pesos para el entrenador. Créalos con: dos-companion train-coach

## La línea de comandos

hint-cli-or = O bien: { $do } { $line }
hint-cli-usage = Indica la fila y tu mano, así: hint --row R7,B4 --hand R3,R4,W2
hint-cli-flags = "drawn" y "matched" son true o false.
hint-cli-ask-first = Con las reglas mattel, una pista abarca todas las jugadas del turno: pídela antes de la primera.
hint-cli-opponents = Los rivales son hasta { $most } tamaños de mano, cada uno de 1 o más, como 5,7.
hint-cli-missed = "missed" es una lista de objetos, cada uno con "cards" y un "drawn_since" de 0 o más.
coach-cli-folder = { $path } es una carpeta. Indica un archivo, como { $example }.
coach-cli-keep = --keep necesita --start.
coach-cli-trained = El entrenador está listo. Mídelo con: dos-companion benchmark coach --weights { $path }
coach-cli-strength = { $rules }, { $players } jugadores, { $rounds } rondas contra { $against }: rondas { $rounds_won }, puntos { $points_won } (lo justo sería { $fair } %, { $unfinished } sin terminar)
coach-cli-restraint = En { $declined } de { $choices } decisiones no soltó el máximo de cartas: rondas ganadas { $won_by_advice }, frente a { $won_by_shedding } soltándolas (ventaja { $gain })
coach-cli-speed = { $rules }, { $hints } pistas: mediana { $median_ms } ms, la más lenta { $slowest_ms } ms; { $big_hints } con { $hand } cartas y una fila de { $row }: mediana { $big_median_ms } ms, la más lenta { $big_slowest_ms } ms
