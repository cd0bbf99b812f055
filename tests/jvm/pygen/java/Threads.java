import java.util.*;

/** Only what comes out the same under any scheduler. */
public class Threads extends Out {
    static final Object lock = new Object();
    static int box, total;
    static boolean waiting;

    static synchronized void add() { int before = total; Thread.yield(); total = before + 1; }

    static void interrupt(final int how) throws Exception {
        final Thread main = Thread.currentThread();
        Thread sleeper = new Thread("sleeper") { public void run() {
            try {
                if (how == 0) sleep(100000);
                if (how == 1) synchronized (lock) { synchronized (lock) { lock.wait(); } }
                if (how == 2) main.join();
            } catch (InterruptedException e) { p(getName() + " interrupted " + how); }
        } };
        sleeper.start();
        if (how > 0) Thread.sleep(20);
        sleeper.interrupt();
        sleeper.join();
        p(sleeper.isAlive());
        try { sleeper.start(); } catch (IllegalThreadStateException e) { threw(e); }
    }

    public static void main() throws Exception {
        Thread producer = new Thread(new Runnable() { public void run() {
            for (int i = 1; i <= 5; i++) synchronized (lock) {
                while (box != 0) try { lock.wait(); } catch (InterruptedException e) { return; }
                box = i;
                lock.notifyAll();
            }
        } });
        producer.start();
        for (int i = 0; i < 5; i++) synchronized (lock) {
            while (box == 0) lock.wait();
            p(box);
            box = 0;
            lock.notify();
        }
        Thread[] adders = new Thread[3];
        for (int i = 0; i < 3; i++) {
            adders[i] = new Thread() { public void run() { for (int n = 0; n < 20; n++) add(); } };
            adders[i].start();
        }
        for (int i = 0; i < 3; i++) adders[i].join();
        p(total);
        for (int how = 0; how < 3; how++) interrupt(how);
        synchronized (lock) { lock.wait(5); }

        final Timer timer = new Timer();
        TimerTask task = new TimerTask() { int runs; public void run() {
            p("run " + ++runs);
            if (runs == 3) synchronized (lock) { p(cancel() + " " + cancel()); waiting = false; lock.notify(); }
        } };
        waiting = true;
        timer.scheduleAtFixedRate(task, 5, 5);
        synchronized (lock) { while (waiting) lock.wait(); }
        try { timer.schedule(task, 1); } catch (IllegalStateException e) { threw(e); }
        timer.cancel();
    }
}
