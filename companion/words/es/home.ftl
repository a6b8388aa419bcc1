# La primera pantalla.

home-title = ¡A jugar al DOS!
home-lead = Juega como siempre. El asistente revisa cada jugada, lleva los puntos y da pistas.
home-waiting = Tu partida te espera
home-so-far = Ronda { $round }. { $rules }.
home-resume = Continuar
home-way-learn = Aprende en cinco minutos
home-about-learn = ¿Nunca has jugado? Aprende tocando cartas.
home-last-time = La última vez
home-again = Jugar otra vez
home-way-ask = Consultar cartas
home-about-ask = ¿Eso vale? Toca las cartas o toma una foto.
home-way-demo = Ver la demo
home-about-demo = Una partida de tres minutos que se anota sola.
