rules-title-house = Parejas de un color
rules-title-house-any-pair = Reglas de casa, cualquier pareja
rules-title-mattel = Las reglas de la caja
rules-summary-house = La pareja debe ser de un color. Sigue emparejando mientras puedas.
rules-summary-mattel = Vale cualquier color. Si el color también coincide, hay bono.
rules-source-house = Estas son reglas de casa, distintas de las de la caja.
rules-source-mattel = Estas reglas parten de la hoja de la caja de la primera edición (2018), que es para 2 a 4 personas.
rules-unknown = No hay reglas llamadas { $name }. Elige house o mattel.
rules-bad-target = La meta debe ser de al menos 1 punto.
rules-bad-hash = Un # necesita el color de la carta de la fila: never (nunca), alone (si va solo) o always (siempre).
rules-bad-stall = Espera al menos una vuelta a la mesa antes de repartir otra fila.
rules-bad-deck = La baraja tiene 108 o 112 cartas.
# A verdict's one line.
verdict-no-cards = Indica al menos una carta para poner sobre la de la fila.
verdict-sum = { CAP(JOIN($terms, by: " + ")) } suman { $total }
verdict-sum-at-least = { JOIN($terms, by: " + ") } suman al menos { $total }
verdict-hash-as = # (como { $number })
verdict-wild-as-two = comodín DOS (2)
verdict-pair = { $sum }.
verdict-single = El { $card } empareja con el { $target }.
verdict-counts-as = El { $card } cuenta como { A($number) }.
verdict-bonus-single = Bono: añade una carta a la fila.
verdict-bonus-double = Bono doble: añade una carta; los demás roban una.
verdict-too-many = Se empareja con una carta o dos, nunca con { $count }.
verdict-mixed = La pareja debe ser de un solo color.
verdict-two-colours = El comodín DOS no puede ser de dos colores a la vez.
verdict-hash-colour = Un { $card } debe ir sobre una carta { COLOUR($card, form: "f") }.
verdict-other-number = El { $card } no empareja con el { $target }.
verdict-over-ten = { $sum }, y un # solo llega a 10.
verdict-wrong-sum = { $sum }, no { $number }.
verdict-needs = Al { $card } sobre el { $target } le falta { $wanted }.
verdict-second = otra carta
verdict-second-of-colour = otra carta { COLOUR($colour, form: "f") }
# In full. The English is `Verdict.reason`, which is public and must not change.
verdict-long-pair = { $sum }, así que emparejan con el { $target }.
verdict-long-hash = El { $card } cuenta como { A($number) }, así que empareja con el { $target }.
verdict-long-on-hash = El { $target } cuenta como { A($number) }, así que el { $card } empareja con él.
verdict-long-bonus-single = Mismo color: pon una carta de tu mano en la fila.
verdict-long-bonus-double = Las dos son de su color: pon una carta de tu mano en la fila, y los demás roban una.
verdict-long-mixed = { $sum }, pero la pareja debe ser de un solo color, y una es { COLOUR($first, form: "f") } y la otra { COLOUR($second, form: "f") }.
verdict-long-two-colours = Un # debe ir sobre su color, y el comodín DOS no puede ser de dos colores a la vez.
verdict-long-hash-colour = { $alone ->
    [yes] Un { $card } jugado solo
   *[no] Un { $card }
} debe ir sobre una carta { COLOUR($card, form: "f") }, y la de la fila es { COLOUR($target, form: "f") }.
verdict-long-other-number = El { $card } no empareja con el { $target }: una carta sola debe tener el mismo número.
verdict-never-zero = { $sum } (un # nunca vale 0)
verdict-long-over-ten = { $sum }, pero un # de la fila vale 10 como mucho.
verdict-long-wrong-sum = { $sum }, pero el { $target } pide { $number }.
verdict-allowed-by-mattel = Las reglas de la caja lo permitirían.
verdict-allowed-by-house = Las reglas de casa lo permitirían.
verdict-ruling = (Criterio: { $ruling }.)
ruling-wild-earns-bonus = un comodín DOS toma el color que da el bono
ruling-hash-stops = un # solo llega a 10
ruling-wild-takes-hash = un comodín DOS de la fila toma el color del #
ruling-hash-in-pair = un # en pareja no necesita el color de la carta de la fila
ruling-hash-any-colour = un # de la fila admite números de cualquier color
ruling-hash-number = quien empareja un # de la fila elige su número
# Why something may not be done at this moment of a turn.
turn-no-cards = Elige al menos una carta.
turn-not-held = No tienes ningún { $card }.
turn-not-another = No tienes otro { $card }.
turn-not-in-row = Esa carta no está en la fila.
turn-two-left = Con dos cartas, pon una junto a la fila.
turn-two-left-though-match = Con dos cartas, pon una junto a la fila. (Criterio: aunque las dos emparejen.)
turn-not-two-left = Solo pones una carta junto a la fila si empiezas con dos, o si te quedan dos al emparejar.
turn-drew-to-last = Si robas cuando te queda una carta, tu turno termina sin jugar.
turn-must-match = Puedes emparejar, así que hazlo.
turn-must-draw = No puedes emparejar: roba una carta.
turn-fresh-card = Una carta nueva en la fila es para el siguiente turno.
turn-bonus-due = { $count ->
    [one] Pon una carta
   *[other] Pon { $count } cartas
} en la fila por tu bono. (Criterio: es obligatorio.)
turn-matched-already = El { $card } ya se emparejó en este turno.
turn-no-bonus = Tras emparejar, solo añades cartas a la fila por un bono, después de reponerla.
turn-not-begun = Empieza tu turno emparejando o robando.
turn-add-one = Tras robar, añade una sola carta a la fila.
turn-match-or-add = Empareja o añade una carta a la fila.
turn-no-draw-after-match = No se roba después de emparejar.
turn-drawn-already = Ya robaste: es una carta por turno.
turn-match-not-draw = Puedes emparejar: hazlo en vez de robar.
turn-match-not-draw-ruling = { turn-match-not-draw } (Criterio: no se roba si puedes emparejar.)
round-table-size = DOS se juega con { $fewest } a { $most } jugadores, no con { $players }.
round-too-few-cards = { $cards } cartas no alcanzan para repartir a { $players } jugadores.
round-is-over = La ronda ha terminado.
