// Appended to Wick's page: waits for the title, clicks Play, runs, pauses, and loses the context.
const canvas = document.getElementById('canvas');

// Positions are in the units of the game's display, which is 960 x 540.
function colorAt(x, y) {
    const gl = canvas.getContext('webgl2');
    const pixel = new Uint8Array(4);
    const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.readPixels(x * canvas.width / 960, (540 - y) * canvas.height / 540, 1, 1, gl.RGBA,
                  gl.UNSIGNED_BYTE, pixel);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    return pixel;
}

function showsMenu() {
    const cream = [0xff, 0xf1, 0xd8];
    return cream.every((value, channel) => Math.abs(colorAt(225, 281)[channel] - value) < 3);
}

function showsGrass() {
    const [red, green, blue] = colorAt(60, 520);
    return green > red && green > 1.3 * blue;
}

function showsSea() {
    const [red, , blue] = colorAt(190, 310);
    return blue > 1.3 * red;
}

// The game asks for the next frame when it has drawn one, which is when its pixels can be read.
// preserveDrawingBuffer is no help: with it, Chromium loses the binding of READ_FRAMEBUFFER.
let afterFrame = () => {};
const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (callback) => {
    afterFrame();
    return requestFrame(callback);
};

async function until(name, condition) {
    await new Promise((resume) => afterFrame = () => condition() && resume());
    console.log(name);
}

function key(type, keyCode) {
    dispatchEvent(new KeyboardEvent(type, {keyCode}));
}

function click(x, y) {
    const box = canvas.getBoundingClientRect();
    const place = {clientX: box.left + x * box.width / 960, clientY: box.top + y * box.height / 540};
    for (const type of ['mousemove', 'mousedown', 'mouseup']) {
        canvas.dispatchEvent(new MouseEvent(type, place));
    }
}

async function play() {
    await until('the title shows', showsMenu);
    click(150, 281);
    await until('a click starts the game', () => !showsMenu() && showsGrass() && showsSea());

    const context = canvas.getContext('webgl2');
    const loss = context.getExtension('WEBGL_lose_context');
    loss.loseContext();
    await new Promise((resume) => setTimeout(resume, 500));
    loss.restoreContext();
    await until('it survives a lost context',
                () => !context.isContextLost() && showsGrass() && showsSea());

    key('keydown', 87);
    await until('W runs down the hill', () => !showsSea());
    key('keyup', 87);
    key('keydown', 27);
    await until('Escape pauses', showsMenu);
    console.log(document.getElementById('messages').textContent || 'RESULT passed');
    console.log('FINISHED');
}

play();
