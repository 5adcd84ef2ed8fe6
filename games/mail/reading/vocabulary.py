"""The words of a reply in English and Spanish, as patterns over folded text without apostrophes."""

from games.mail.reading.intents import Command

GAME_NAME = r"\b(take ?6|toma ?6|6 nimmt)( by mail| por correo)?\b"

GREETING = (
    "good (?:morning|afternoon|evening|day)|hello|hiya|hi|hey|dear|morning|evening|greetings"
    "|merry christmas|happy (?:new year|holidays)|feliz (?:navidad|ano(?: nuevo)?)|felices fiestas"
    "|buenos dias|buenas tardes|buenas noches|buen dia|muy buenas|buenas|hola|querid[oa]s?"
)
THANKS = (
    "thanks a lot|many thanks|thanks|thank you(?: very much)?|thx|ty|cheers"
    "|(?:muchas |mil )?gracias"
)
FAREWELL = (
    "(?:best |kind |warm )?regards|best wishes|all the best|best|sincerely|love|bye|see you"
    "|un saludo|saludos(?: cordiales)?|un abrazo|abrazos|un beso|besos|atentamente|adios|chao"
    "|hasta luego"
)
SMALL_TALK = (
    "please|pls|por favor|porfa|okay|ok|vale|venga|bueno|pues|well|so|then|alright|great|lol"
    "|(?:ha){2,}|(?:ja){2,}|hm+|good luck|(?:buena |mucha )?suerte|fingers crossed|this time"
    "|esta vez|for me|para mi|all|everyone|there|a todos|how are you"
    "|this turn|este turno|it is|(?:i )?hope (?:you are|youre|all is) well"
    "|que tal(?: todo| estas| estais)?|como (?:estas|estais)|no problem|no worries|sin problema"
    "|(?:i am|im) fine|sorry for the (?:delay|wait)|sorry im late"
    "|(?:perdon|perdona|perdonad|disculpa) (?:por )?(?:el retraso|la tardanza)"
)
APOLOGY = "sorry|apologies|my bad|perdon|perdona|perdonad|disculpa|lo siento|uy|ups"
YES = "yes|yeah|yep|sure|of course|si|claro|por supuesto"

SUBJECT = (
    "i will|ill|i would like to|id like to|i would love to|id love to|i want to"
    "|i am going to|im going to|i am|im|i|lets|yo voy a|yo|voy a|quiero|me gustaria"
)
PLAY = "play|playing|put|juego|jugar|jugare|juega|tiro|tirar|echo|pongo|poner|saco"
CHOOSE = (
    "take|taking|pick|choose|select|draft|go(?:ing)? (?:with|for)|use"
    "|my (?:move|choice|pick)(?: is)?"
    "|elijo|elegir|escojo|cojo|coger|tomo|tomar|me llevo|me quedo(?: con)?|voy con|uso|usar"
    "|mi (?:jugada|eleccion)(?: es)?"
)
ARTICLE = "the|my|el|la|mi"
CARD = "card|carta"
NUMBER = "number|numero|num"
ROW = "row|fila|hilera"
OPTION = "option|opcion"
CHEAPEST = "cheapest(?: row| one)?|(?:fila )?mas barat[ao]"
IF_NEEDED = "if needed|if necessary|if too low|si hace falta|si es necesario"
ORDINALS = ("first|primera", "second|segunda", "third|tercera", "fourth|cuarta")

SPECIALS = {
    "fifth_row": "fifth row|5 th row|quinta fila",
    "take_seven": "take seven|toma siete",
    "stop": "stop|block|alto|parar|bloquear|bloqueo|bloquea",
    "replace": "replace|swap|cambiar|cambio|cambia|reemplazar|reemplazo|sustituir",
    "shift": "shift|mover|muevo|mueve|desplazar|desplazo|trasladar",
    "insert": "insert|insertar|inserto|inserta|intercalar",
    "plus": "plus|mas|positivo",
    "none": "none|no special|pass|skip|ninguna(?: especial)?|ninguno|sin especial|paso|pasar",
}

COMMANDS = {
    Command.JOIN: "join(?: in)?|joining|accept|im in|i am in|count me in|unirme|unirse|me uno"
    "|me apunto|apuntame|apuntarme|acepto|aceptar",
    Command.DECLINE: "(?:no )?(?:decline|rechazo|rechazar)|count me out|no me apunto|no me uno",
    Command.STATUS: "status|estado",
    Command.RESUME: "resume|im back|i am back|reanudar|reanudo|retomar|continuar|he vuelto",
    Command.RESIGN: "resign|give up|abandono|abandonar|me rindo|rendirme|me retiro",
    Command.HELP: "(?:need )?help(?: me)?|(?:necesito )?ayuda|ayudame",
    Command.UNSUBSCRIBE: "unsubscribe(?: me)?|(?:darme|dame|dadme|me doy) de baja",
    Command.SUBSCRIBE: "(?:re)?subscribe(?: me)?|(?:darme|dame|dadme) de alta|suscribirme",
    Command.YES: f"{YES}|confirm|confirmed|confirmo|confirmar|(?:estoy )?segur[oa]",
    Command.NO: "no|nope",
}
THE_GAME = "(?:the|this) game|(?:a |de )?la partida"

# Second thoughts. These count even below a signature.
CORRECTION = (
    "wait|actually|instead|rather|mean|meant|w?h?oops|other one|another one|hold off"
    "|scratch|ignore|disregard|cancel|undo|kidding"
    "|joking|joke|jk|mistake|typo|wrong|correction|never ?mind|on second thoughts?|make (?:it|that)"
    "|changed? my mind|forget|better|prefer|hold on|hang on|nope|nah"
    "|espera|mejor|en realidad|en vez|en lugar|(?:queria|quise|quiero) decir|digo|ignora|cancela"
    "|la otra|el otro|broma|equivoque|equivocado|corrijo|rectifico"
    "|olvida|olvidalo|prefiero|pensandolo"
)
# These are common in signatures and disclaimers, so they count only above them.
DOUBT = (
    "no|not|dont|do not|wont|cant|cannot|didnt|wouldnt|shouldnt|never|or|if|unless|maybe|perhaps"
    "|but|except|yet|unsure|thinking|might|otherwise"
    "|ni|nunca|o|si|quizas?|tal vez|pero|salvo|excepto|a menos|todavia|aun|pensando"
)
GAME_WORD = f"{PLAY}|played|jugo|jugue|{CARD}|{ROW}|{OPTION}|cheapest|barata|resign|abandono"
