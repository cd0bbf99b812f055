/** A shooter's world: virtual and interface calls, and short-lived shots. A round is ten ticks. */
final class Actors {
    static final int SIZE = 240 << 8;
    private static final int SHIPS = 24, MAX_SHOTS = 24;
    static int score;

    private final Actor[] ships = new Actor[SHIPS];
    private Shot shots;
    private int shotCount, seed = 1;
    int tick;

    static int run(int rounds) {
        score = 0;
        Actors world = new Actors();
        for (int i = 0; i < SHIPS; i++) world.ships[i] = world.spawn(i);
        int sum = 0;
        for (int i = 0; i < rounds * 10; i++) sum = sum * 31 + world.step();
        return sum + score;
    }

    int random(int limit) {
        seed = seed * 1103515245 + 12345;
        return (seed >>> 8) % limit;
    }

    Actor ship(int index) {
        return ships[index % SHIPS];
    }

    void fire(Actor from, int vx, int vy) {
        if (shotCount == MAX_SHOTS) return;
        shots = new Shot(from, vx, vy, shots);
        shotCount++;
    }

    private Actor spawn(int index) {
        Actor ship;
        switch (index % 4) {
            case 0: ship = new Rock(); break;
            case 1: ship = new Turret(); break;
            case 2: ship = new Fighter(new Chase(index + 3)); break;
            default: ship = new Fighter(new Patrol());
        }
        ship.moveTo(random(SIZE), random(SIZE));
        ship.vx = random(512) - 256;
        ship.vy = random(512) - 256;
        return ship;
    }

    private int step() {
        tick++;
        int sum = 0;
        for (int i = 0; i < ships.length; i++) {
            if (!ships[i].isAlive()) ships[i] = spawn(i);
            ships[i].update(this);
            sum += ships[i].getX() ^ ships[i].getY();
        }
        Shot previous = null;
        for (Shot shot = shots; shot != null; shot = shot.next) {
            shot.update(this);
            for (int i = tick & 3; i < ships.length; i += 4) {
                if (ships[i] instanceof Target && ships[i] != shot.owner && shot.touches(ships[i])) {
                    score += ((Target) ships[i]).hit(shot);
                    shot.health = 0;
                }
            }
            if (shot.isAlive()) {
                previous = shot;
            } else {
                shotCount--;
                if (previous == null) shots = shot.next;
                else previous.next = shot.next;
            }
        }
        return sum;
    }

    interface Target {
        /** Takes the damage, and gives the points for it. */
        int hit(Shot shot);
    }

    interface Pilot {
        void steer(Actor ship, Actors world);
    }

    abstract static class Actor {
        private int x, y;
        int vx, vy, health = 3;

        abstract int radius();

        int getX() { return x; }

        int getY() { return y; }

        boolean isAlive() { return health > 0; }

        void moveTo(int x, int y) {
            this.x = (x + SIZE) % SIZE;
            this.y = (y + SIZE) % SIZE;
        }

        void update(Actors world) {
            moveTo(x + vx, y + vy);
        }

        boolean touches(Actor other) {
            int reach = radius() + other.radius();
            return Math.abs(getX() - other.getX()) < reach && Math.abs(getY() - other.getY()) < reach;
        }
    }

    static class Rock extends Actor implements Target {
        int radius() { return (4 + 3 * health) << 8; }

        public int hit(Shot shot) {
            vx = (3 * vx + shot.vx) / 4;
            vy = (3 * vy + shot.vy) / 4;
            return --health == 0 ? 20 : 1;
        }
    }

    static class Turret extends Actor {
        private int reload;

        int radius() { return 6 << 8; }

        void update(Actors world) {
            if (--reload > 0) return;
            reload = 4 + world.random(8);
            Actor prey = world.ship(world.tick);
            world.fire(this, (prey.getX() - getX()) / 32, (prey.getY() - getY()) / 32);
        }
    }

    static class Fighter extends Actor implements Target {
        private final Pilot pilot;

        Fighter(Pilot pilot) { this.pilot = pilot; }

        int radius() { return 8 << 8; }

        void update(Actors world) {
            pilot.steer(this, world);
            super.update(world);
            if (world.random(24) == 0) world.fire(this, vx * 3, vy * 3);
        }

        public int hit(Shot shot) {
            health -= shot.owner instanceof Turret ? 2 : 1;
            return isAlive() ? 5 : 100;
        }
    }

    static class Shot extends Actor {
        final Actor owner;
        Shot next;

        Shot(Actor owner, int vx, int vy, Shot next) {
            this.owner = owner;
            this.next = next;
            this.vx = vx;
            this.vy = vy;
            health = 16;
            moveTo(owner.getX(), owner.getY());
        }

        int radius() { return 1 << 8; }

        void update(Actors world) {
            super.update(world);
            health--;
        }
    }

    static class Chase implements Pilot {
        private final int prey;

        Chase(int prey) { this.prey = prey; }

        public void steer(Actor ship, Actors world) {
            Actor other = world.ship(prey);
            ship.vx = ship.vx * 7 / 8 + (other.getX() > ship.getX() ? 48 : -48);
            ship.vy = ship.vy * 7 / 8 + (other.getY() > ship.getY() ? 48 : -48);
        }
    }

    static class Patrol implements Pilot {
        private int leg;

        public void steer(Actor ship, Actors world) {
            if (++leg % 20 != 0) return;
            int vx = ship.vx;
            ship.vx = -ship.vy;
            ship.vy = vx;
        }
    }
}
