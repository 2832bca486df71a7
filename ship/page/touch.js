// Controls for a touch screen, made from the game's actions: a stick, and a button for each other.
/* exported TouchControls */

// The bits of <kowaza/input.h>.
const DIRECTIONS = { left: 1, right: 2, up: 4, down: 8 };

// A game that names no action of its own may read any standard one, so it gets them all. One that
// does gets those, and these.
const ALWAYS_SHOWN = ['a', 'b', 'start'];

// These open menus, so they are kept away from a thumb that is busy.
const MENU_ACTIONS = ['start', 'select', 'pause', 'back', 'menu'];

const STICK_DEAD_ZONE = 0.2; // of the stick's radius
const DIAGONAL_EDGE = Math.sin(Math.PI / 8); // gives the eight directions equal sectors

class TouchControls {
    constructor(stick, buttons, menuButtons) {
        this.stick = stick;
        this.buttons = buttons;
        this.menuButtons = menuButtons;
        this.fingers = new Map(); // from a pointer to the buttons that it holds
        this.tapped = 0;
        this.follow(stick, event => this.directionAt(event));
        // A thumb may slide from one button to the next.
        this.follow(buttons, event => this.buttonAt(event));
        this.follow(menuButtons, event => this.buttonAt(event));
    }

    show(actions) {
        const directions = Object.values(DIRECTIONS);
        const others = actions.filter(action => !directions.includes(action.button));
        const hasOwn = others.some(action => action.isNamedByGame);
        this.stick.hidden = others.length === actions.length;
        this.buttons.replaceChildren();
        this.menuButtons.replaceChildren();
        for (const { button, name, isNamedByGame } of others) {
            if (isNamedByGame || !hasOwn || ALWAYS_SHOWN.includes(name)) {
                const element = document.createElement('div');
                element.textContent = name.replace(/[-_]/g, ' ');
                element.dataset.button = button;
                element.dataset.action = name;
                (MENU_ACTIONS.includes(name) ? this.menuButtons : this.buttons).append(element);
            }
        }
    }

    // The buttons that are down, or were at any time since the last call.
    take() {
        const buttons = this.held() | this.tapped;
        this.tapped = 0;
        return buttons;
    }

    held() {
        return [...this.fingers.values()].reduce((all, buttons) => all | buttons, 0);
    }

    follow(area, buttonsAt) {
        const press = event => {
            this.fingers.set(event.pointerId, buttonsAt(event));
            this.tapped |= this.held();
            this.highlight();
        };
        area.addEventListener('pointerdown', event => {
            area.setPointerCapture(event.pointerId);
            press(event);
        });
        area.addEventListener('pointermove', event => {
            if (this.fingers.has(event.pointerId)) {
                press(event);
            }
        });
        area.addEventListener('lostpointercapture', event => {
            this.fingers.delete(event.pointerId);
            this.highlight();
        });
        area.addEventListener('contextmenu', event => event.preventDefault());
    }

    buttonAt(event) {
        const element = document.elementFromPoint(event.clientX, event.clientY);
        return element ? Number(element.dataset.button) | 0 : 0;
    }

    directionAt(event) {
        const box = this.stick.getBoundingClientRect();
        const x = (event.clientX - box.left) / (box.width / 2) - 1;
        const y = (event.clientY - box.top) / (box.height / 2) - 1;
        const tilt = Math.hypot(x, y);
        if (tilt < STICK_DEAD_ZONE) {
            return 0;
        }
        const edge = tilt * DIAGONAL_EDGE;
        return (x < -edge ? DIRECTIONS.left : 0) | (x > edge ? DIRECTIONS.right : 0) |
            (y < -edge ? DIRECTIONS.up : 0) | (y > edge ? DIRECTIONS.down : 0);
    }

    highlight() {
        const held = this.held();
        const isHeld = button => (held & button) !== 0;
        for (const element of [...this.buttons.children, ...this.menuButtons.children]) {
            element.classList.toggle('held', isHeld(Number(element.dataset.button)));
        }
        this.stick.style.setProperty('--x', isHeld(DIRECTIONS.right) - isHeld(DIRECTIONS.left));
        this.stick.style.setProperty('--y', isHeld(DIRECTIONS.down) - isHeld(DIRECTIONS.up));
    }
}
