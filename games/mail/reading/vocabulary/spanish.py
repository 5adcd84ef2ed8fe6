"""Spanish, as it is typed and dictated on both sides of the Atlantic."""

from games.mail.reading.intents import Command
from games.mail.reading.vocabulary.schema import Tag, Vocabulary

_ONES = "uno dos tres cuatro/quatro cinco/sinco seis siete ocho nueve/nuebe"
_TEENS = """diez/dies once/onse doce/dose trece/trese catorce/catorse quince/quinse
    dieciseis/diesiseis diecisiete/diesisiete dieciocho/diesiocho diecinueve/diesinueve"""
_TENS = """veinte/beinte/vente treinta/trenta cuarenta/quarenta cincuenta/sincuenta sesenta/secenta
    setenta ochenta noventa/nobenta"""


def _numbers() -> dict[int, str]:
    numbers = dict(enumerate(f"{_ONES} {_TEENS}".split(), start=1))
    numbers[100] = "cien"
    for tens, words in enumerate(_TENS.split(), start=2):
        numbers[10 * tens] = words
        stems = [stem for word in words.split("/") for stem in (word[:-1], word)]
        for one in range(1, 10):
            last = numbers[one].split("/")[0]
            joined = "/".join(f"{stem}{link}{last}" for stem in stems for link in "iy")
            numbers[10 * tens + one] = f"{words} y/i? {numbers[one]}, {joined}"
    for one in range(1, 10):
        numbers[100 + one] = f"ciento/cien y? {numbers[one]}"
    for one in range(6, 10):
        numbers[10 + one] += f", diez y {numbers[one]}"
    return numbers


def _orders(verbs: str) -> str:
    """Each imperative of these regular verbs, with a pronoun: "tírame", "tírenme"."""
    forms = (stem + ending for stem in verbs.split() for ending in ("a", "e", "en"))
    return "/".join(form + pronoun for form in forms for pronoun in ("me", "le", "nos"))


_MINE = "mi carta/jugada/eleccion/tirada/numero/respuesta/movimiento"
_NOW = "esta vez/ronda/mano/vuelta, este turno, en/para esta/este ronda/mano/turno"
_I_PLAY = """juego, jugare, tiro, tirare, echo, elijo, eligo, escojo, descarto, suelto, lanzo,
    sacrifico, selecciono, me la juego con/al, me juego, me decido/decanto por, opto por, apuesto
    por, me arriesgo con, he elegido/escogido, salgo/abro con, me deshago del/de, aviento, boto,
    empiezo/arranco/comienzo con/por"""
_I_CHOOSE = """meto, planto, coloco, deposito, largo, me mando con,
    pongo, pondre, saco, bajo, cojo, tomo, agarro, uso, mando, envio, dejo caer, voy/boy
    con/por, voy a por, me voy con/por, vamos con, me quedo con, me llevo, me pido, quiero,
    prefiero, pruebo con?, arriesgo, me quito de encima?, me como, cambio al/a/por, lo/la cambio
    al/a/por, quise/queria/quiero decir/poner, digo"""

_DO_IT_FOR_ME = _orders("""jueg tir ech avient lanz suelt sac baj mand anot apunt bot coloc
    descart registr""")

_WORDS = {
    Tag.PLAY: f"""{_I_PLAY}, jugar, juega, juegue, jugame, juegame, jueguen, jugad, jugamos, tirar,
        tira, tirame, echar, echa, echame, elegir, escoger, soltar, descartar, {_MINE} es/sera, es
        {_MINE}, mi jugada/eleccion/tirada, sacrificar, lanzar, aventar, botar, bajar, empezar
        con/por, quiero jugar, jugando, tirando, echando, soltando, la/el
        buena/bueno/correcta/correcto/elegida/elegido es, es la/el buena/bueno/elegida/elegido, la
        carta es, la mia es, el mio es, juegalo, juegala, tiralo, tirala, echalo, echala, ponlo,
        ponla, jugala, juga, ponme, poneme, anotame, tiren, tirenme, echen, echenme, jueguenme,
        la/el que juego/tiro/echo/elijo, dejo jugado/jugada/tirado/tirada, decidirme/decantarme por,
        optar por, su carta/jugada es, como mi/su carta/jugada, {_MINE} de/para/en? esta/este
        ronda/mano/turno/vez es/sera, {_MINE} de hoy es""",
    Tag.CHOOSE: f"""{_I_CHOOSE}, pon, ponme, poneme, poner, ponga, pongan, ponganme, pongame, poned,
        ponedme, ponle, pones, ponerme, sacar, saca, coger, tomar, usar, usa, dame, deme, anota,
        apunta, apuntadme, va, sale, ahi/alla/aqui va/voy/tienes/teneis, ahi les/te/os va, que sea,
        sera, tendra/tiene que ser, toca, ir con, probar/probemos con?, quitarme de encima,
        deshacerme del/de, llevarme, quedarme con, marchando, confirmo,
        cambia/cambialo/cambiala/cambiar al/a/por, no me? queda otra/mas que, no hay otra que, dale
        con, venga con, adelante con, fuera, adios al, les/os cae, tomen, tomad, toma, tengan,
        mandar, metele, mete, meter, arriesgar, arriesgarme con, pone, seria, hagale con?, me
        regala/regalas/da/das, te/os/les dejo, me voy, voy, me/le? toca salir/jugar, que salga/vaya,
        se va, se viene, ahi queda, manden, coloca, coloque, poniendo, anote, anotad, apunte,
        apunten, registra, me vale, lo correcto/mejor/suyo es, respondo/contesto con, me saco de
        encima, me
        agacho/cuelo/escondo/escapo/lanzo/tiro/atrevo/animo/aviento/estreno/despido/defiendo con, me
        desprendo/libro/descarto del/de, anotarme, apuntarme, jugarme, meteme, cambiame al/a/por,
        voi con, mandese/mandate/vamonos/vayamos con, es la/el que quiero/va, la/el que quiero/va,
        estreno con, {_DO_IT_FOR_ME}, debe/deberia decir/ser, inclinarme por, dejo
        puesto/puesta/anotado/anotada, entro/cierro/ataco/adelanto/avanzo con, anoten""",
    Tag.BOARD: "cojo, coger, tomo, tomar, toma, agarro, uso, va, sale",
    Tag.ANSWER: "mi respuesta/numero es, la mia es, el mio es",
    Tag.IT: """lo, la, ese, esa, ese/esa mismo/misma/es, juegalo, juegala, tiralo, tirala, echalo,
        echala, ponlo, ponla, jugala, confirmado, decidido, ese/esa mero/mera""",
    Tag.SELF: f"""yo, voy a, vamos a, me gustaria, quisiera, estoy, estare, me voy, {_I_PLAY},
        {_I_CHOOSE}, quiero jugar, {_MINE} es/sera, deseo, quisiera jugar, boy a, pon, ponme,
        poneme, pongan, anota, jugame, juga, me
        agacho/cuelo/escondo/escapo/lanzo/tiro/atrevo/animo/aviento/estreno/despido/defiendo con, me
        desprendo/libro/descarto del/de, {_DO_IT_FOR_ME}, vengo/procedo/paso a, aprovecho para, me
        dispongo a, tengo a bien, hagale con?, entro/cierro/ataco/adelanto/avanzo con, {_MINE}
        de/para/en? esta/este ronda/mano/turno/vez es/sera, {_MINE} de hoy es""",
    Tag.PLEASE: f"""por favor/fa/fis, porfavor, porfa, porfi, porfis, xfa, xfavor, x favor/fa, pf,
        para/por mi, de/por mi parte, {_NOW}, si se puede, si puede ser, si es posible,
        si no te/os importa, si eres/es tan amable, me? puedes/podrias/podeis/pueden/podes,
        me pones/juegas/tiras, si sos tan amable, si me hace/haces el favor, hazme/haz el favor,
        porfavorcito, si son/sois/fueran tan amables""",
    Tag.REQUEST: "me? puedes/podrias/podeis/pueden/podes, puedo, podria, me pones/juegas/tiras",
    Tag.CORRECT: """mejor, o mejor, mejor dicho, mas bien, digo, quise/queria/quiero decir/poner, en
        realidad, corrijo, rectifico, correccion, me equivoque, me he equivocado, me confundi,
        pensandolo bien/mejor, cambio de idea/opinion/planes, cambie/cambiado de idea/opinion, no?
        espera/esperen/esperate, no para, uy, ups, olvidalo, olvida eso, al final, en su lugar,
        lo/la? cambio al/a/por, cambia/cambialo/cambiala/cambiar al/a/por, la/el
        buena/bueno/correcta/correcto es, debe/deberia decir""",
    Tag.CHANGE: "cambia, cambiame, cambio, cambiar, cambien, cambiad, sustituye, reemplaza",
    Tag.PLAN: "plan, mi plan es?, en este/ese? orden",
    Tag.THEN: """y? luego/despues/dsp, seguido/seguida de/del, a continuacion, y? por ultimo,
        finalmente, y al final""",
    Tag.NEGATION: """no, ni, nunca, jamas, tampoco, ni loco/loca/hablar, ni de broma/cona,
        en vez/lugar de/del, excepto, salvo, nada de/del, olvida, olvidate de/del, ignora, cancela,
        anula, retira, retirar, quita, evitar, menos el/la, sin el/la,
        no pongas/juegues/tires/eches/mandes/anotes, quitame, sacame de, borrame""",
    Tag.KEEP: """me? lo/la? guardo/reservo, guardar, guardarme, guarda, guardame, conservo, aguanto,
        puede esperar, es muy/demasiado, reservame, dejame, reservar, reservarme, conservar""",
    Tag.RETRACT: """no? espera/esperen/esperate/esperad/esperenme, olvidalo, olvida eso, cancela,
        cancelalo, anula, anulalo, ignora, ignoralo, es/era? broma, mentira, el otro, la otra, otra
        carta, mejor no, o no, me equivoque, me he equivocado, me arrepiento, dejalo, no hagas caso,
        ese/esa no, ni loco/loca/hablar, ni de broma/cona, un momento, no lo/la?
        pongas/juegues/tires/eches/mandes/anotes nada?, ni en pedo/broma/suenos/pintura, ni de
        chiste/vaina/casualidad/locos, ni muerto/muerta/borracho/borracha/cagando/madres/sonarlo, ni
        a palos, ni por asomo/error, ni que fuera/estuviera, ya quisieras/quisieran, es/era
        chiste/joda/cona""",
    Tag.HEDGE: """quiza, quizas, tal vez, talvez, a lo mejor, igual, capaz, puede que/ser,
        probablemente, me inclino, pensando en, dudo, dudando, entre, no se, no estoy seguro/segura,
        me tienta, que opinas/opinan/opinais/dices, se puede, buena idea, en principio, no se si,
        estoy por, sexta, sexto""",
    Tag.POSTPONE: """todavia/aun no, no todavia/aun, lo/la pienso/consulto/miro, pensarlo,
        sigo/estoy pensando, pensandolo, pensando en voz alta, no lo tengo claro, no me decido,
        no he decidido, ya te/os/les digo/dire/aviso/mando, dame/denme un momento/rato/minuto,
        no es mi jugada/carta/respuesta, solo pregunto/preguntaba, por curiosidad, mas tiempo,
        voy a pensar, tengo/hay que pensar, dejame/dejadme/dejenme/necesito pensar, lo reviso/veo,
        dame/denme/dadme 2/5/10/dos/cinco/diez""",
    Tag.LATER: """luego, despues, manana, mas tarde, esta noche/tarde, en un rato, al rato, ahorita,
        cuando, en algun momento""",
    Tag.NEXT_TURN: """la proxima/siguiente, el proximo/siguiente turno, para
        luego/despues, para el final, para mas tarde/adelante""",
    Tag.SEND: "mando, envio, digo, decido, contesto, respondo, escribo, miro, aviso, confirmo, veo",
    Tag.IF: """si, solo si, a menos que, a no ser que, salvo que/si, siempre que, siempre y cuando,
        en caso de, con tal de, suponiendo, supongamos, depende, imagina, no creo que,
        excepto si""",
    Tag.PROVISO: "cuando, en cuanto, mientras, solo, apenas, tan pronto, una vez que, hasta que",
    Tag.SUPPOSE: """espero, ojala que, soñé, sone, sabia, cada vez, a que, seguro que, ejemplo,
        digamos/pongamos que""",
    Tag.RETHINK: """mirarlo, revisarlo, repensarlo, lo mire/piense/revise, lei/mire/conte mal, he
        leido/mirado/contado mal, olvida/ignora/borra lo anterior, borra/ignora eso/esto, borrador,
        no vi, no habia visto, no me convence, me precipite, me he precipitado""",
    Tag.ELSEWHERE: """la otra partida, otra mesa/persona, otro juego/chat/correo, era/iba para, es
        de/para otra partida""",
    Tag.WOULD: """jugaria, tiraria, echaria, pondria, elegiria, jugara, tirara, hubiera, habria,
        tendria, deberia, debi, ojala, haber, pasaria, que yo""",
    Tag.QUESTION: """qué, quien, cual, cuales, cuanto, cuantos, cuantas, cómo, donde, cuándo,
        por qué, que pasa/hago/tal, como se/es, sabes, sabeis, explicame, dime, recuerdame,
        aclarame, ensename, decime, digame""",
    Tag.PAST: """jugue, jugué, jugó, jugado, jugaste, jugaron, tire, tiró, tirado, tiraste, eche,
        echó, echado, puse, puso, puesto, pusiste, sacó, saque, elegi, eligio, sali, salio, mande,
        mandó, llevó, iba a, pensaba, ayer, anoche, antes, anterior, pasada, pasado,
        la otra/ultima vez, casi, siempre, suelo, normalmente, escribi, por error/equivocacion,
        sin querer, odio""",
    Tag.WAS: """era, fue, estaba, estuve, estuvimos, estabamos, tenia, tuve, habia, fui, fuimos,
        tocó""",
    Tag.OTHERS: """él, ella, ellos, alguien, nadie, dice, dijo, dicen, segun, cree, quiere,
        decia, decian, dijeron, recomienda, aconseja, sugiere, insiste""",
    Tag.BE: """es, son, soy, somos, esta, estoy, estamos, estare, tengo, tiene, tienes, llevo, hay,
        me/te/le/nos toca/sale""",
    Tag.OCCASION: """cumpleanos, cumple, aniversario, felicidades, felicitaciones, enhorabuena,
        felices, adivina, adivinen, increible, menudo, menuda, que barbaridad/suerte/fuerte,
        que? mala suerte, no me lo creo, mi mano""",
    Tag.STATE: "sigue, todavia, aun, como, tan",
    Tag.REACHED: "ya, por fin, al fin, finalmente, ahora",
    Tag.TRAVEL: """autobus, bus, colectivo, metro, tren, parada, estacion, centro, casa, llego, nos
        vemos, de/en camino""",
    Tag.FITS: """entra, cabe, encaja, cae bien/perfecto/justo, va perfecto/perfecta/justo, es
        perfecto/perfecta""",
    Tag.CARD: "carta, cartita, naipe, numero, num, nro, nº, n",
    Tag.ROW: "fila, hilera, linea, fila numero",
    Tag.LAST: "ultima, de abajo",
    Tag.CHEAPEST: """fila? mas barata/barato/economica, barata,
        fila? de/con menos bueyes/cabezas/puntos/toros/vacas,
        fila? que menos bueyes/cabezas/puntos? tenga/tiene/cueste,
        fila? que tenga/tiene/cueste menos bueyes/cabezas/puntos?""",
    Tag.OPTION: "opcion, opcion numero",
    Tag.GAME: "partida, juego, mesa, partidas",
    Tag.TITLE: "toma 6/seis, toma 6 por correo",
    Tag.JARGON: "cartas, filas, mano, jugada, turno, bueyes, cabezas, cabe, entra, movido, juegues",
    Tag.UNIT: """puntos, bueyes, cabezas, toros, vacas, cartas, filas, turnos, rondas, partidas,
        anos, anitos, tacos, meses, semanas, dias, noches, horas, hs, minutos, segundos, grados, por
        ciento, euros, pesos, dolares, soles, lucas, centimos, mil, kilos, kilometros, metros,
        personas, invitados, veces, y media/cuarto/pico, en punto, de la manana/tarde/noche""",
    Tag.LABEL: """las, los, unos, unas, hasta el?, desde el?, dia, cumple, cumplo, cumplio, cumplir,
        edad, felices, somos, faltan, quedan, hace, pagina, capitulo, salmo, calle, avenida, avda,
        piso, puerta, portal, habitacion, sala, anden, autobus, bus, colectivo, camion, ruta, vuelo,
        canal, talla, ronda, nivel, tel, telefono, tfno, movil, celular, cuesta, costo, pague,
        marcador, puntuacion, nota, temperatura, llego/llegamos/vuelvo/volvemos/regreso el,
        acaba/termina/acaban/terminan en, planta, cama, ext, factura, pedido, aprobe con un?,
        cumpli, apto, depto, dpto, oficina, local, apartamento, departamento""",
    Tag.ABBREVIATION: "ext, tel, telf, tfno, pag, dpto, avda, num, nro, apto, depto",
    Tag.PRONOUN: "uno",
    Tag.GREETING: """hola, holi, holaa, ola, muy? buenas, buenos dias, buen dia,
        buenas tardes/noches, querido/querida/queridos, estimado/estimada/estimados, feliz navidad,
        feliz ano nuevo?, felices fiestas, que/qué/q tal todo/estas/estais?,
        como/cómo estas/estais/estan""",
    Tag.THANKS: "muchas/mil/muchisimas? gracias, grax, grs, graciass",
    Tag.FAREWELL: """un? saludo/abrazo/beso/besito/besote, saludos cordiales?, abrazos, besos,
        besitos, bss, bs, atentamente, cordialmente, adios, chao, chau, hasta luego/pronto/manana,
        nos vemos, te/os/los quiero, tqm, bendiciones, con carino, cuidate, cuidense,
        de parte de""",
    Tag.APOLOGY: "perdon, perdona, perdonad, perdonen, disculpa, disculpen, disculpas, lo siento",
    Tag.ASIDE: """a ver si/que/qué/q/como/quien?, aver si/que/q?, haber si/que, espero, ojala que,
        buena/mucha? suerte, que sea lo que dios quiera, cruzo los dedos, que/qué remedio, ni modo,
        no me? queda otra, no hay/tengo otra, sin duda/miedo/mas/problema/pensarlo, no se hable mas,
        por que/qué no, como/cómo no, aunque, pase lo que pase, no pasa nada, que/qué mas da, si o
        si, sí o sí, por si acaso, si dios quiere, perdon/perdona/disculpa por? el/la
        retraso/tardanza/demora, q sea lo q/que dios quiera""",
    Tag.PERSON: """mama, papa, mami, abuela, abuelo, abu, yaya, tio, tia, hijo, hija, mijo, mija,
        nena, nene, carino, cielo, amor, guapa, guapo, amigo, amigos, chicos, chicas, familia,
        gente, a? todos, wey, guey, che, compa, primo, hermano, parce, profe, bro, pana, compadre,
        comadre, primos, corazon, reina, rey, majo, maja, jefe, senores, mi amor/vida/nino/nina""",
    Tag.FILLER: """pues, pos, ps, bueno, bien, nada, pues nada, ah, ay, eh, oh, mm, em, uf, buf,
        ala, hala, ea, mira, oye, ya, ahora, hoy, aqui, aca, ahi, por aqui/aca, mismo, misma, nomas,
        no mas, entonces, tambien, primero, de momento, por ahora, definitivamente, obviamente, creo
        que/q?, supongo que?, me, te, le, les, os, lo, que, q, tengo que, tendre que, he decidido,
        decido, es hora de, jaja, jajaja, jajajaja, jeje, jejeje, genial, enviar, la partida, a/de
        la partida, especial, si hace falta, si es necesario, si no cabe/entra, si me toca, a partir
        de ahora, de ahora en adelante, definitivo, decidido, de una, sin mas, directamente, esta
        claro que, mesmo, la/lo que, sobre/en la mesa, a la mesa, y ya esta?, sin pensar, rapido,
        rapidito, anda, hombre, vaya, jo, jolin, che, bue, ufa, aja, eso, pa, al toque, po, pe,
        mientras tanto, deseo, ke, k, mmm, ai, en plan, vamos, vamo, alv, nmms, wn, xfin, tipo,
        literal, neta, la verdad, obvio, mae, boludo, pues eso, me/te/le/nos toca""",
    Tag.POSTSCRIPT: "pd, p d, posdata",
    Tag.MARK: "punto, punto final, punto y aparte/seguido/coma, coma, nueva linea",
    Tag.ARTICLE: "el, la, mi, un, una, ese, este, al, del",
    Tag.LINK: "a, al, con, en, por, para, de, del",
    Tag.AND: "y, e",
    Tag.OR: "o, u",
    Tag.BUT: "pero, sino",
    Tag.SO: """asi que/q, porque, pq, xq, por eso, ya que, total, en fin, de todos modos,
        por cierto, o sea que?, de modo que, conque, por lo tanto, por tanto""",
    Tag.WORD: """se, nos, muy, mas, como, todo, eso, esto, he, ha, han, ten, despues de/del,
        antes de/del, su, tu, menos, sin, mientras, otra vez, de nuevo,
        me? voy/vengo/salgo/vamos/venimos/salimos el""",
    Tag.AWAY: "de? vacaciones, vacas, de viaje, fuera, ausente, modo vacaciones",
    Tag.FROM: "desde el?, del, a partir de/del, entre",
    Tag.UNTIL: "hasta el?, al, vuelvo el?, regreso el?, volvemos el",
    Tag.DIGEST: "resumen diario?, un solo? correo/mail/mensaje al/por dia, un correo diario",
    Tag.MORNING: "de/por la manana/madrugada",
    Tag.EVENING: "de/por la tarde/noche",
}

_COMMANDS = {
    Command.JOIN: """unirme, unirse, me uno, me apunto, apuntame, apuntadme, apuntarme, me sumo,
        acepto, aceptar, cuenta/contad/cuenten conmigo, quiero jugar/unirme/participar""",
    Command.DECLINE: """rechazo, rechazar, no me apunto/uno, no cuentes/conteis/cuenten conmigo,
        esta vez no/paso""",
    Command.STATUS: "estado, como/cómo va/vamos, como/cómo va el marcador, a quien le toca",
    Command.RESUME: """reanudar, reanudo, retomar, retomo, continuar, he/hemos vuelto, volvi,
        regrese, estoy/estamos? de vuelta/regreso, ya estoy aqui, he vuelto de las? vacaciones,
        cancela/cancelar/cancelo/anula/quita mis/las? vacaciones, fin de las? vacaciones""",
    Command.RESIGN: "abandono, abandonar, me rindo, rendirme, me retiro, dejo la partida",
    Command.HELP: "necesito? ayuda, ayudame, instrucciones, como/cómo se juega, como/cómo funciona",
    Command.UNSUBSCRIBE: "darme/dame/dadme/denme de baja, me doy de baja, no mas correos",
    Command.SUBSCRIBE: "darme/dame/dadme/denme de alta, suscribirme",
    Command.REMATCH: """revancha, otra, otra partida/vez/mas/ronda, una mas, jugamos/echamos otra,
        jugar de nuevo, repetimos""",
    Command.CLEAR_PLAN: """borra/borrar/cancela/cancelar/cancelo/anula/anular/olvida/quita/elimina
        el/mi? plan, sin plan""",
    Command.ALWAYS_CHEAPEST: """siempre coge/elige/toma/dame/quiero? la? fila? mas barata, siempre
        la barata, fila? mas barata siempre, coge/elige/toma siempre la fila? mas barata""",
    Command.ASK_ROWS: """preguntame, preguntadme, preguntenme, preguntarme, preguntame siempre,
        no/quita/cancela/desactiva siempre la? fila? mas barata, no quiero/cojas/elijas siempre la
        fila? mas barata, deja de coger/elegir/tomar siempre? la fila? mas barata, quiero elegir yo?
        la fila""",
    Command.RECEIPTS_OFF: """sin/no recibos/confirmaciones/acuses, no mas/quiero
        recibos/confirmaciones, no me? mandes/envies/manden mas? recibos/confirmaciones,
        quita/quitar/desactiva/desactivar los? recibos""",
    Command.RECEIPTS_ON: """con recibos/confirmaciones/acuses, activa/activar/quiero/mandame/enviame
        los? recibos""",
    Command.DIGEST_OFF: """sin/no resumen diario?, no mas/quiero el? resumen/resumenes diario?,
        quita/quitar/cancela/cancelar/desactiva/desactivar el? resumen diario?""",
    Command.YES: """sí, si, sii, sip, claro, claro que si/sí, por supuesto, correcto, exacto,
        confirmo, confirmar, confirmado, eso es, eso, ese, esa, ese/esa es, ese/esa mismo/misma,
        asi es, efectivamente, adelante, hazlo, juegalo, juegala, estoy? seguro/segura, afirmativo,
        ese/esa mero/mera""",
    Command.OK: "vale, dale, venga, va, de acuerdo, listo, perfecto, esta bien, oki, sale, orale",
    Command.NO: "no, nop, nel, que va, para nada, incorrecto, ese/esa no, mejor no, claro que no",
}

SPANISH = Vocabulary(
    words=_WORDS,
    commands=_COMMANDS,
    specials={
        "fifth_row": "quinta fila",
        "take_seven": "toma siete/7",
        "stop": "alto, parar, bloquear, bloqueo, bloquea",
        "replace": """cambiar/cambio/cambia/reemplazar/reemplazo/sustituir por?,
            cambiar/cambio/cambia mi carta por""",
        "shift": "mover, muevo, mueve, desplazar, desplazo, trasladar",
        "insert": "insertar, inserto, inserta, intercalar",
        "plus": "mas, positivo",
        "none": """ninguna, ninguno, sin especial, paso, pasar, nada, no uso/usar
            ninguna/nada/especial, no usar ninguna especial, esta vez no, me la/las guardo""",
    },
    numbers=_numbers(),
    misheard={"ceis": 6, "sais": 6, "tre": 3, "do": 2},
    ordinals=("primera, primer, de arriba", "segunda", "tercera, tercer", "cuarta", "quinta"),
    ordinal_endings="º ª ra da ta era ro do to er",
    months=(
        *("enero/ene", "febrero", "marzo", "abril/abr", "mayo", "junio", "julio", "agosto"),
        *("septiembre/setiembre", "octubre", "noviembre", "diciembre/dic"),
    ),
    weekdays=("lunes", "martes", "miercoles", "jueves", "viernes", "sabado", "domingo"),
    days=("hoy", "manana", "pasado manana"),
    spans={1: "dia/dias", 7: "semana/semanas", 15: "quincena", 30: "mes/meses"},
    hours={0: "medianoche", 12: "mediodia"},
    day_first=True,
)
