package mole;

import javax.microedition.media.Manager;
import javax.microedition.media.MediaException;

/**
 * Music and effects, played in the time that the game would sleep through, so that recordings made
 * when it was silent stay in sync. A phone with too little time to spare drops notes.
 *
 * That is also why there is no Player, array or string here: any object would move the garbage
 * collections, and they take time.
 *
 * A phrase is a long, read from the left. Each hexadecimal digit is a note of the major scale, from
 * 1 for the keynote to F for two octaves above it, or 0 for a rest.
 */
final class Sounds {
    private static final int LOW_F = 41, MIDDLE_F = 65, HIGH_F = 77; // keynotes
    private static final int MELODY_VOLUME = 30, BASS_VOLUME = 35;
    private static final int EFFECT_VOLUME = 70, FOOTSTEP_VOLUME = 40;
    private static final int TICKS_A_NOTE = 5, PHRASES = 8;
    private static final int KEY_SCAN_MS = 40; // Keys arrive when the clock is a multiple of this.

    private static int heardSteps = -1, musicTicks;
    private static long effect; // the notes that are still to come
    private static int effectKey, effectPace, effectVolume, effectTicks;
    private static int longestIdleMs;

    /** A digging song in D minor. A phrase is two bars. */
    private static long melody(int phrase) {
        switch (phrase) {
            case 0: case 2: return 0x6068A0807079B090L;
            case 1: return 0x80A8604050753000L;
            case 3: return 0x8986753560306000L;
            case 4: return 0xB0BDB090A0ACA080L;
            case 5: return 0x909B907080ACA000L;
            case 6: return 0xB0BDB090A0DCA080L;
            default: return 0x9080705760006000L;
        }
    }

    private static long bass(int phrase) {
        switch (phrase) {
            case 0: case 2: return 0x6000A00050009000L;
            case 1: return 0x4000800030007050L;
            case 4: case 6: return 0x400080008000C000L;
            case 5: return 0x5000900080005030L;
            default: return 0x400050006000A060L;
        }
    }

    /** Play this tick's notes before `due`, which is `idleMs` away. Returns the time after. */
    static long play(MineCanvas game, int idleMs, long due)
            throws InterruptedException, MediaException {
        Mine mine = game.mine;
        longestIdleMs = Math.max(longestIdleMs, idleMs);
        if (mine.steps != heardSteps) {
            heardSteps = mine.steps;
            chooseEffect(game, mine);
        }
        int effectNote = 0, melodyNote = 0, bassNote = 0;
        if (effect != 0 && effectTicks++ % effectPace == 0) {
            effectNote = note(effect, 0);
            effect <<= 4;
        }
        if (mine.steps == 0 || mine.dead || mine.escaped) {
            musicTicks = 0;
        } else if (musicTicks++ % TICKS_A_NOTE == 0) {
            int place = musicTicks / TICKS_A_NOTE, phrase = place / 16 % PHRASES;
            melodyNote = note(melody(phrase), place % 16);
            bassNote = note(bass(phrase), place % 16);
        }
        if (effectNote + melodyNote + bassNote > 0) {
            long until = awaitQuiet(due - idleMs, due);
            tone(effectKey, effectNote, effectPace * MineCanvas.TICK_MS, effectVolume, until);
            tone(MIDDLE_F, melodyNote, 160, MELODY_VOLUME, until);
            tone(LOW_F, bassNote, 240, BASS_VOLUME, until);
        }
        return System.currentTimeMillis();
    }

    /** Start the effect of the step that the mine has just taken, or of a new mine. */
    private static void chooseEffect(MineCanvas game, Mine mine) {
        Mine.Walker mole = mine.mole;
        if (mine.steps == 0) {
            start(0x3060A00000000000L, MIDDLE_F, 2);
        } else if (mine.escaped) {
            start(game.level < Mine.COUNT ? 0x1358ACF000000000L : 0x55580A80CACFF000L, MIDDLE_F, 2);
        } else if (mine.dead) {
            start(game.lives > 1 ? 0xDA86300000000000L : 0xA090807060306000L, LOW_F + 12, 2);
        } else if (mine.earned >= 50) { // a beetle is crushed
            start(0x1F1D1A0000000000L, LOW_F + 12, 1);
        } else if (mine.earned > 0) { // a gem, and after the last one the door
            start(mine.gemsLeft > 0 ? 0x68A0000000000000L : 0x68A068ADADAD0000L, HIGH_F, 1);
        } else if (effect == 0 && (mole.dx | mole.dy) != 0) {
            int behind = (mole.y - mole.dy) * mine.width + mole.x - mole.dx;
            boolean rockFell = mine.cells[behind] == Mine.ROCK;
            start(rockFell ? 0x8642100000000000L : 0x2000000000000000L, LOW_F, 1);
            effectVolume = rockFell ? EFFECT_VOLUME : FOOTSTEP_VOLUME;
        }
    }

    private static void start(long phrase, int key, int ticksANote) {
        effect = phrase;
        effectKey = key;
        effectPace = ticksANote;
        effectVolume = EFFECT_VOLUME;
        effectTicks = 0;
    }

    private static int note(long phrase, int place) {
        return (int) (phrase >>> 60 - 4 * place) & 15;
    }

    /** Sleep until a stretch in which no key can arrive, and return when that stretch ends. */
    private static long awaitQuiet(long now, long due) throws InterruptedException {
        long scan = due - due % KEY_SCAN_MS;
        boolean beforeScan = scan - now > due - scan;
        Thread.sleep(beforeScan ? 1 : Math.max(scan - now, 1));
        return beforeScan ? scan : due;
    }

    /** Play a note if there is time. Starting one takes up to half as long again as a picture. */
    private static void tone(int key, int note, int durationMs, int volume, long until)
            throws MediaException {
        int pictureMs = MineCanvas.TICK_MS - longestIdleMs + 1;
        if (note > 0 && System.currentTimeMillis() + pictureMs * 3 / 2 + 1 < until) {
            int semitones = (12 * note - 7) / 7; // 0, 2, 4, 5, 7, 9, 11, 12 and so on
            Manager.playTone(key + semitones, durationMs, volume);
        }
    }
}
