"""English, as it is typed and dictated."""

from games.mail.reading.intents import Command
from games.mail.reading.vocabulary.schema import Tag, Vocabulary

_ONES = "one two three four five six seven eight/eigth nine"
_TEENS = """ten eleven/elevan twelve/twelv thirteen/thirten fourteen/forteen fifteen/fiveteen
    sixteen seventeen eighteen/eightteen nineteen/ninteen"""
_TENS = "twenty/twenny thirty/thrity forty/fourty fifty/fivety sixty seventy eighty ninety/ninty"


def _numbers() -> dict[int, str]:
    numbers = dict(enumerate(f"{_ONES} {_TEENS}".split(), start=1))
    numbers[100] = "a/one? hundred"
    for tens, words in enumerate(_TENS.split(), start=2):
        numbers[10 * tens] = words
        for one in range(1, 10):
            joined = "/".join(word + numbers[one].split("/")[0] for word in words.split("/"))
            numbers[10 * tens + one] = f"{words} {numbers[one]}, {joined}"
    for one in range(1, 10):
        numbers[100 + one] = f"a/one? hundred and? {numbers[one]}, one oh/o/zero {numbers[one]}"
    return numbers


_MINE = "my/our card/move/play/pick/choice/go/turn/answer/number/selection/offering"
_NOW = "this turn/round/time/go/week"

_WORDS = {
    Tag.PLAY: f"""play, playing, playin, choose, choosing, pick, picking, select, selecting, draft,
        discard, discarding, sacrifice, sacrificing, lay, laying, lead/leading with, lock/locking
        in, opt/opting for, plump/plumping for, settled/settle/settling/decided on, have/ive
        chosen/picked/selected, {_MINE} is, {_MINE} will/shall be, {_MINE} for? {_NOW} is?, {_MINE}
        today is, is/as {_MINE}, my move/play/pick/choice, final answer, put me down for,
        open/opening/start/starting/begin with, kick/kicking off with, lead, lead off with, by
        playing, id/would love/like to play, play it, mine is, mines, the? correct/right/chosen
        card/one/number is, card is, is my final answer, is confirmed, goes down/first/in/next/out,
        gets played/sacrificed, has to go, must go, is going down/in, is the play/move/pick/card,
        for the win, lays, we play/choose/pick, it will/would? have to be, itll have to be, it had
        better be, wish to play, i wish to play, thats my card/move/pick/play/choice/go, my card,
        is/are going on/to the table, hits the table, as his/her card/move/play, decide on, deciding
        on, asked/asks me to send in?""",
    Tag.CHOOSE: """take, taking, go/going/goin/gone with/for, go/going, put, putting, use, using,
        try, trying, throw, throwing, chuck, chucking, toss, tossing, drop, dropping, dump, dumping,
        ditch, ditching, stick, sticking with, stick with, bung, pop, slap, plonk, risk, risking,
        chance, send, sending, submit, submitting, enter, grab, grabbing, nab, gimme, give me,
        ill/lets/will/shall have/do/say, i want, id/would like/love, i fancy, get/getting rid of,
        offload, unload, burn, has/have/got to be, gotta be, must be, itll/will be, gonna be, going
        to be, here is/comes/goes, heres, it is, it shall/will be, it has to be, make it/that,
        change/changing/switch/switching/swap it/that/mine/me? to/for, change/switch my card/move
        to, meant, mean, prefer, should be, should have been/said, out comes/goes, no choice/option
        but, is the one, confirm, meant to say/type/write/put/play, have a, offloading, unloading,
        lets see, ill be playing/having, sling, fling, shove, whack, lob, fire, deploy, offer,
        present, plonking, popping, bin, shed, lose, goodbye, bye bye, say goodbye to,
        away/off/down/in goes, out/down/in with, roll/rolling with, run with, mark/write/put down,
        gamble on/with, bet on, want, fancy, sneaking/sneak/coming/come/go/going in with,
        stick/sticking to, go ahead with, proceed with, lock, do, gets my vote, wins, please do, is
        fine/good, sounds good, is it, thatll be, getting shot of, get shot of, parting/part with,
        let go of, i will/shall be playing/having, let it be,
        throw/throwing/chuck/chucking/toss/tossing/send/sending in,
        put/putting/slide/sliding/sneak/sneaking/slip/slipping in, is right/correct,
        sneak/slip/slide/duck/squeeze/creep/dive/jump/nip/tuck in/under/past/by/through? with,
        follow/answer/respond/reply/counter/continue/finish/close/attack/ride with,
        carry/press/crack on with, in/down/off/out it goes, there/here it goes,
        go/going/play/playing low/high/big/small/safe/bold with, play/playing it safe with, have
        the, bring/bringing out/on/in?, will do me, should do it?, does it, it must be, take/taking
        my/a chance/chances/punt/gamble/risk with/on, try/trying my luck with,
        sneaking/slipping/sliding/ducking/squeezing/diving/jumping in/under/past/by/through? with,
        following/answering/responding/replying/countering/continuing/finishing/closing/attacking
        with, slinging, flinging, shoving, whacking, lobbing, firing, deploying, offering,
        presenting, bunging, slapping, sticking, shedding, burning, entering, chancing, gambling
        on/with, betting on, running with, place, placing, commit, committing, release, releasing,
        unleash, unleashing, launch, launching, surrender, nominate, vote for, should read, the
        answer is""",
    Tag.BOARD: "take, taking, grab, grabbing, use, using, try, trying, go, going",
    Tag.ANSWER: "the/my/our answer is, my/our number is, mine is, mines",
    Tag.IT: """it, that, thats, this, that/this one, play/do it, go for it, thats the one,
        confirmed, done deal, decided, thats what/the, which im/i, in/down/off/out it goes,
        there/here it goes, thats my card/move/pick/play/choice/go""",
    Tag.SELF: f"""i, im, i am, ill, i will/shall, ive, lets, let me/us, id/would like/love, i want,
        i fancy, ill have/do/say, lets have/do/say, imma, ima, we're, we are, id/would love/like to
        play, i would like to, i have, {_MINE} is, we play/choose/pick, we'll, we will/shall, i wish
        to play, i will/shall be playing/having, ill be playing/having, ill be, i will be, we'll be,
        asked/asks me to send in?, time to""",
    Tag.PLEASE: f"""please, pls, plz, plse, pse, plis, pleas, kindly, for/from me/us, on my behalf,
        {_NOW}, for {_NOW}, if you please/would/will, would/will you, if i may, if you dont mind,
        if thats ok/okay/alright/fine, if possible, can/could you/u, would/will ya,
        from my side/end, for this one, when you can, if you can/could, if youd be so kind,
        if you would be so kind""",
    Tag.REQUEST: "can/could/may i/you/u/we, can/could/may i have/get, would/will you",
    Tag.CORRECT: """actually, instead, rather, or rather, meant, mean, correction, oops, whoops,
        woops, no wait, wait no, wait, hang/hold on, scratch/scrap/strike/forget/ignore/cancel that,
        make it/that, on second thought/thoughts, second thoughts, changed/change my mind, change of
        plan/heart/mind, typo, my mistake, should be, should have been/said, edit, after all,
        change/changing/switch/switching/swap it/that/mine/me? to/for, change/switch my card/move
        to, on reflection, meant to say/type/write/put/play, the? correct/right card/one/number is,
        better, safer, should read/say""",
    Tag.CHANGE: """change, changing, swap, swapping, switch, replace,
        change/switch my card/move from""",
    Tag.PLAN: "plan, my plan is?, queue, in this/that? order",
    Tag.THEN: "then, and then, followed by, after that, next, afterwards, finally, lastly",
    Tag.NEGATION: """not, dont, never, wont, cant, cannot, shouldnt, wouldnt, didnt, isnt, doesnt,
        mustnt, nor, neither, no way, instead of, rather than, except, other than, apart from,
        anything/everything/all but, any card but, without, avoid, avoiding, forget, ignore, scrap,
        scratch, cancel, undo, withdraw, take back, refuse, stop, no to, hands off, nowhere,
        nothing""",
    Tag.KEEP: """keep, keeping, save, saving, hold, holding, hang/hanging/hold/holding on to,
        hang/hanging/hold/holding onto, can wait, stays, is/seems/looks too, is out, spare, protect,
        reserve, reserving, leave, leaving""",
    Tag.RETRACT: """wait, no wait, wait no, hang/hold on, hold off/it/that/fire, never mind,
        nevermind, nvm, scratch/scrap/strike/forget/ignore/cancel that/it/this, cancel, undo,
        disregard, ignore, kidding, joking, joke, jk, the? other one, another one/card, a? different
        one/card, changed my mind, maybe/perhaps not, or not, take that/it back, wrong
        card/number/game/thread/person/one, not that one, not really, as if, yeah right, not a
        chance, no chance, fat chance, in your dreams, you wish, not on your life, not in a million
        years, said no one, psych, sike""",
    Tag.HEDGE: """maybe, perhaps, possibly, probably, prob, might, leaning, tempted, tempting,
        thinking of/about, considering, wondering, not sure, unsure, torn, between, either, could,
        allowed, legal, good idea, what do you think/reckon, thoughts, any advice, provisionally, i
        may, doubt, sixth, 6th""",
    Tag.POSTPONE: """not yet, yet, still thinking/deciding/working/pondering, let me
        think/sleep/check/see, need/have/want to think, have a think, think about it, sleep on it,
        get back to you, let you know, brb, undecided, havent/not decided, cant decide, not/isnt my
        move/card/answer/play, not a move, just asking/curious/wondering/saying, thinking out loud,
        thinking aloud, give me a minute/moment/sec/day/bit, bear with me, to follow, more time,
        need/want to see/look/check, not final/definite/decided, dont count this, give me
        2/5/10/two/five/ten, a/one second/sec/moment, give me a second, i want/have to think""",
    Tag.LATER: """later, tonight, tomorrow, soon, shortly, in a bit/minute/while, this evening,
        after dinner/work/lunch/tea, in the morning, when i, eventually, at some point""",
    Tag.NEXT_TURN: "next turn/time/round/go/game/hand, for later/last, at the end, till the end",
    Tag.SEND: "send, sending, decide, reply, answer, look, confirm, mine, move, think",
    Tag.IF: """if, only if, unless, provided, providing, as/so long as, assuming, suppose,
        supposing, in case, whether, depending, depends, otherwise, on condition, what if, imagine,
        only when/after/once, hypothetically, dont/not think""",
    Tag.PROVISO: "once, when, after, as soon as, should, only, while, until",
    Tag.SUPPOSE: """hope, hoping, hopefully, dreamt, dreamed, knew, bet, dare, whenever, every
        game/hand/round, each time, write, type, example, lets say i""",
    Tag.RETHINK: """look/think/check again, another look, misread, miscounted, overlooked,
        misclicked, draft, not convinced, leave it with me, will confirm, stand by, reconsider,
        rethink, sent too soon/early""",
    Tag.ELSEWHERE: """other/different game/table/thread/chat, meant for, not for you,
        someone/somebody else""",
    Tag.WOULD: "would, id, wish, should/could/would have, shouldve, couldve, wouldve",
    Tag.QUESTION: """what, whats, why, who, whos, whose, which, where, wheres, how, when, should i,
        shall i, do i/you/we, does, did i/you/he/she, is it/that/the/there, am i, are you, would
        it/the/that, will it/the/that, have i, was it/that""",
    Tag.PAST: """played, picked, chose, took, threw, sent, dropped, used, laid, dealt, drew,
        last turn/time/round/game/hand/week/night/go, yesterday, earlier, previous,
        was/were going to, was gonna, nearly, almost, usually, always, normally, used to, that was,
        every time, typed, wrote, by mistake/accident, regret, regretting, hate, hated, remember""",
    Tag.WAS: "was, were, had, did, got, been, went, came, wasnt",
    Tag.OTHERS: """he, she, they, hes, shes, theyre, his, her, their, someone, somebody, whoever,
        plays, picks, takes, says, said, reckons, thinks, told, tells, telling, suggests, suggested,
        wants, recommends, according to, nobody, no one, anyone, anybody""",
    Tag.BE: """is, are, im, i am, youre, be, has, have, ive, we're, we are, ill/will be, i have,
        im going to be, im gonna be, i will be, we'll be""",
    Tag.OCCASION: """birthday, bday, anniversary, congratulations, congrats, well done,
        many happy returns, how old/many/much, guess, wow, ouch, unbelievable, what a,
        can you believe, cant/cannot believe, bad luck, my hand""",
    Tag.STATE: "still, already, counting, feeling, looking, going strong",
    Tag.REACHED: "at last, finally, already, now",
    Tag.TRAVEL: """bus, tram, train, station, town, home, walk, ride, driver, see you/ya, meet,
        arrive, be there, on my way""",
    Tag.FITS: """fits, slides, slots, slips, tucks, should fit/slide/slot, is safe/perfect, goes
        right/straight""",
    Tag.CARD: "card, number, num, nr, nº, card number/no",
    Tag.ROW: "row, line, pile, row number/no",
    Tag.LAST: "last, bottom",
    Tag.CHEAPEST: """cheapest row/one?, cheap row/one, least/fewest bulls/bullheads/heads/points,
        row/one with the? least/fewest bulls/bullheads/heads/points/cows?, whichever/whatever is?
        cheapest, least expensive/costly, lowest scoring/penalty row?""",
    Tag.OPTION: "option, choice, option number",
    Tag.GAME: "game, table, games",
    Tag.TITLE: "take 6/six by? mail?, 6 nimmt",
    Tag.JARGON: """cards, rows, hand, move, moved, turn, bulls, bullheads, heads, fit, fits, worth,
        out of my hand""",
    Tag.UNIT: """points, point, pts, bulls, bullheads, heads, cows, cards, rows, turns, rounds,
        games, players, years, year, yrs, months, weeks, week, days, day, nights, hours, hour, hrs,
        h, minutes, minute, mins, min, seconds, secs, am, pm, oclock, ish, degrees, percent, pounds,
        quid, dollars, bucks, euros, pence, cents, p, k, km, miles, mph, kg, lbs, kilos, feet,
        people, guests, kids, times, bus, train, tram, holes, more, of us/them/you, out of, to go,
        lb, cm""",
    Tag.LABEL: """at, by, until, till, since, before, after, around, age, aged, turns, turned,
        turning, score, scored, scores, total, page, chapter, psalm, room, flat, apt, apartment,
        suite, unit, floor, gate, platform, seat, route, bus, flight, junction, channel, size,
        round, level, week, day, year, grade, version, ext, tel, phone, mobile, cell, call, paid,
        pay, cost, costs, temperature, iphone, galaxy, pixel, windows, ios, android,
        house/door/phone number is?, ends/ending/end in/on/with/at, bed, roll no, invoice, order,
        ticket, lane, exit, highway, par""",
    Tag.ABBREVIATION: "ext, tel, apt, mob, pg, card no, num, nr",
    Tag.PRONOUN: "one",
    Tag.GREETING: """hi, hello, hey, hiya, howdy, yo, dear, greetings, gday, good?
        morning/afternoon/evening, good day, merry/happy christmas/xmas, happy new year, happy
        holidays, how are you, i? hope you/youre are? all? well, hope all is well""",
    Tag.THANKS: """thanks, thank you/u, thankyou, many thanks, thanks a lot, thank you very much,
        thanks very/so much, thx, thanx, tks, ty, ta, cheers, much obliged""",
    Tag.FAREWELL: """best/kind/warm? regards, best wishes, all the best, sincerely,
        yours sincerely/faithfully/truly?, love, lots of love, love from/to, love you, luv, bye,
        goodbye, see you/ya, take care, god bless, hugs, night, talk/speak soon, x, xx, xo, xoxo,
        fondly, warmly, affectionately, much love, with love, ciao""",
    Tag.APOLOGY: "sorry, soz, sry, apologies, my bad",
    Tag.ASIDE: """hope, hoping, hopefully, fingers crossed, good luck, wish me luck, no regrets, no
        idea/clue, no worries/problem/doubt, not much choice, no choice, why not, cant wait, here
        goes nothing, even if/though, see what happens, lets see, see if/how, wonder if, what the
        heck/hell, for better or worse, or bust, now or never, like it or not, whatever, dont care,
        dont judge/laugh, god help me, do your worst, sorry for the delay/wait, sorry im late, dont
        hate/blame me, lets/to see if/how/whether, doesnt/isnt/hasnt it, dont/wont i""",
    Tag.PERSON: """mum, mom, mam, dad, nan, nana, gran, granny, grandma, grandad, grandpa, auntie,
        aunt, uncle, son, sis, bro, mate, dear, darling, hon, pet, dude, man, sir, buddy, folks,
        guys, all, everyone, everybody, team, family, there, yall, gang, lads, ladies, gents, fam,
        love, sweetheart, honey, sweetie, pal, chaps, siri, alexa""",
    Tag.FILLER: """oh, ah, um, umm, uh, er, erm, hm, hmm, ugh, meh, well, right, alright, now,
        today, just, really, definitely, obviously, surely, certainly, simply, also, too, first,
        down, out, off, up, here, it, its, thats, mine, me, will, shall, gonna, going to, want to,
        wanna, have/need/got to, gotta, had? better, decided to, time to, like to, go ahead and, go
        on, do, i? think/reckon, i guess/suppose, id say, lol, haha, hahaha, ha, great, lovely,
        good, cool, yay, yolo, boom, hereby, happily, for now, for sure, yeah nah, send
        email/message, the? game, special, if needed/necessary/required, if need be, if i
        must/have/need to?, if its? too low, if it doesnt/wont fit, if it does not fit, if it fits
        nowhere, from now on, in future, very much, once, once more/again, this one, my go/turn,
        itll, should like to, am going to, be brave/bold, then again, okey dokey, okie dokie,
        righto, right ho, final, for a change, wee, reluctantly, finally, lucky, on/to the table,
        this morning/afternoon/arvo, hmmm, mm, eh, aw, argh, oof, phew, sigh, welp, yikes, damn,
        dang, omg, lmao, tbh, idk, imo, bruh, gosh, oh dear, oh well, ah well, at last, quick,
        quickly, defo, deffo, def, come on, lets go, here we go, here you go/are, there you go,
        done, easy, naturally, clearly, honestly, anyways, for today, meantime, meanwhile, in the
        meantime, mmm, ig, ngl, fr, rn, lowkey, ofc, innit, nicely, safely, straight, straight
        away""",
    Tag.POSTSCRIPT: "ps, pps, p s, btw",
    Tag.MARK: "full stop, period, comma, exclamation mark/point, new line/paragraph",
    Tag.ARTICLE: """the, my, a, an, teh, da, that, this, the/my old/big/little/good/lovely/trusty,
        di, de, tha, yer, ma, the/my wee/poor/dear/last/lowest/highest/lucky""",
    Tag.LINK: "to, for, with, on, in, into, onto, of",
    Tag.AND: "and, plus, y",
    Tag.OR: "or, vs, versus",
    Tag.BUT: "but, though, although, however",
    Tag.SO: "so, because, cos, coz, cause, anyway, anyways, anyhow, therefore, which is why",
    Tag.WORD: """you, we, us, them, than, about, from, over, under, some, any, very, much, can,
        should, these, those, our, still, while, like, come, sale, van, pass, dos and donts, as,
        only, your, again, im in, i am in""",
    Tag.AWAY: """vacation, vacations, holiday, holidays, hols, away, on leave, out of town,
        travelling, traveling, vacation mode, going away, pause me""",
    Tag.FROM: "from, starting, between, as of, leaving",
    Tag.UNTIL: "until, untill, till, til, to, through, thru, up to, back, returning",
    Tag.DIGEST: """daily? digest, daily summary/mail/email, summary, one/1 mail/email/message a/per
        day""",
    Tag.MORNING: "am, a m, in the morning, every? morning",
    Tag.EVENING: "pm, p m, in the evening/afternoon, at night, every? evening",
}

_COMMANDS = {
    Command.JOIN: """join, joining, join in, accept, im in, i am in, count/deal me in, sign me up,
        id/would love/like to join/play, im up for it, im game, add me""",
    Command.DECLINE: """decline, count me out, im out, not this time, ill pass, sit this one out,
        cant/cannot/wont join, not joining""",
    Command.STATUS: """status, show/send me? the table, whats the score, is it my turn,
        whose turn is it, where are we, what are my cards""",
    Command.RESUME: """resume, back, im/am back, i am back, we're back, back home,
        back from my? vacation/holiday/holidays, cancel/end/stop my/the? vacation/holiday,
        vacation/holiday is? over/off, autopilot off, stop autopilot,
        im/we're back from my/our? vacation/holiday/holidays""",
    Command.RESIGN: "resign, resigning, give up, quit, forfeit, leave the/this game",
    Command.HELP: "help, need help, instructions, commands, how do i play, how does this work",
    Command.UNSUBSCRIBE: """unsubscribe, stop emailing/mailing me,
        stop all/these/the? game? mail/mails/emails, no more mail/mails/emails,
        stop sending me? mail/mails/emails""",
    Command.SUBSCRIBE: "subscribe, resubscribe",
    Command.REMATCH: """rematch, re match, again, play again, another game/round/go?, one more
        game/round?, same again, new game, revenge""",
    Command.CLEAR_PLAN: """cancel/clear/delete/forget/scrap/drop/remove my/the/that? plan/queue,
        cancel/clear my/the? planned cards, no plan""",
    Command.ALWAYS_CHEAPEST: """always take/pick/choose/use? the? cheapest row/one?,
        always give me the cheapest row?, always go for/with the cheapest row?,
        cheapest row? always, cheapest row? every time, cheapest row? from now on,
        from now on just? take/pick? the? cheapest row?""",
    Command.ASK_ROWS: """always? ask me, ask me which/about/for the? row/rows, ask rows,
        stop/cancel/no/not/undo always the? cheapest row?, always cheapest off, turn/switch off
        always cheapest, no more always? cheapest, dont/stop always? take/taking/pick/picking the?
        cheapest row? automatically, dont/stop always take/taking/pick/picking the? cheapest row?,
        stop taking/picking the cheapest row?, let me choose/pick the/my own? row/rows""",
    Command.RECEIPTS_OFF: """no more? receipts/receipt/confirmations, receipts/confirmations off,
        stop/disable the? receipts/confirmations, turn/switch off the? receipts, turn/switch the?
        receipts off, stop/dont sending/send me? receipts, dont want/need the? receipts""",
    Command.RECEIPTS_ON: """receipts/confirmations back? on, turn/switch on the? receipts,
        turn/switch the? receipts back? on, send me? receipts, enable/want/with receipts""",
    Command.DIGEST_OFF: """no more? daily? digest/digests, digest off, stop/cancel/disable my/the?
        daily? digest, turn/switch off the? digest, turn/switch the? digest off, dont want the/a?
        digest""",
    Command.YES: """yes, yeah, yea, yep, yup, yeh, ya, aye, y, yess, sure, of course, correct,
        confirm, confirmed, exactly, absolutely, indeed, affirmative, thats right/it/correct,
        thats the one, that one, go ahead, go for it, do it, play it, please do, im sure, i am sure,
        sure thing, thats fine""",
    Command.OK: "ok, okay, okey, k, kk, fine, alright, all right, sounds good, perfect, go on then",
    Command.NO: "no, nope, nah, noo, wrong, incorrect, not that one, thats wrong, no way",
}

ENGLISH = Vocabulary(
    words=_WORDS,
    commands=_COMMANDS,
    specials={
        "fifth_row": "fifth/5th row",
        "take_seven": "take seven/7",
        "stop": "stop, block",
        "replace": "replace, swap, replace/swap it/mine with/for, replace/swap my card with/for",
        "shift": "shift, move",
        "insert": "insert",
        "plus": "plus",
        "none": """none, no special/specials, ill? pass, skip, nothing, not this time,
            keep/save it/them, keep/save my special/specials, dont use any/it/one""",
    },
    numbers=_numbers(),
    misheard={"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8},
    ordinals=("first, top", "second", "third", "fourth", "fifth"),
    ordinal_endings="st nd rd th",
    months=(
        *("january/jan", "february/feb", "march/mar", "april/apr", "may", "june/jun", "july/jul"),
        *("august/aug", "september/sep/sept", "october/oct", "november/nov", "december/dec"),
    ),
    weekdays=(
        *("monday/mon", "tuesday/tue/tues", "wednesday/wed", "thursday/thu/thurs", "friday/fri"),
        *("saturday/sat", "sunday/sun"),
    ),
    days=("today", "tomorrow", "day after tomorrow"),
    spans={1: "day/days", 7: "week/weeks", 14: "fortnight", 30: "month/months"},
    hours={0: "midnight", 12: "noon, midday"},
    day_first=False,
)
