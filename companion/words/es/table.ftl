# La página Mesa.

headline-legal = ¡Vale!
headline-waiting = Una carta más
headline-doubtful = Por comprobar
headline-illegal = No vale
on-card = sobre
other-way = Aquí jugamos así
other-way-taken = Desde ahora, eso vale en esta mesa.
