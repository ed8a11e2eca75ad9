// Notes the provoking vertex of each draw with flat varyings, in `provokingVertices`. Browsers offer
// WEBGL_provoking_vertex only where it is of use, so elsewhere a stand-in takes its calls.
var provokingVertices = {gesso: new Set(), user: new Set()};
(() => {
    const FIRST = 0x8E4D;
    const LAST = 0x8E4E;
    const webgl = WebGL2RenderingContext.prototype;
    const authors = new WeakMap();
    let convention = LAST;
    let extension = null;

    class Extension {
        constructor(real) {
            this.real = real;
            this.FIRST_VERTEX_CONVENTION_WEBGL = FIRST;
            this.LAST_VERTEX_CONVENTION_WEBGL = LAST;
        }
        provokingVertexWEBGL(wanted) {
            if (this === extension) {
                convention = wanted;
            }
            if (this.real) {
                this.real.provokingVertexWEBGL(wanted);
            }
        }
    }

    const getExtension = webgl.getExtension;
    webgl.getExtension = function(name) {
        const real = getExtension.call(this, name);
        if (name !== 'WEBGL_provoking_vertex') {
            return real;
        }
        if (!extension) {
            console.log(name + (real ? ' is the browser\'s' : ' is a stand-in'));
            extension = new Extension(real);
        }
        return extension;
    };
    Module['canvas'].addEventListener('webglcontextlost', () => {
        convention = LAST;
        extension = null;
    });

    const spyOn = (name, spy) => {
        const original = webgl[name];
        webgl[name] = function(...values) {
            spy(this, ...values);
            return original.apply(this, values);
        };
    };
    spyOn('linkProgram', (gl, program) => {
        const source = gl.getAttachedShaders(program).map((each) => gl.getShaderSource(each)).join();
        if (source.includes('flat out') || source.includes('flat GSO_VARYING')) {
            authors.set(program, source.includes('flat out') ? 'user' : 'gesso');
        }
    });
    for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
        spyOn(name, (gl) => {
            const author = authors.get(gl.getParameter(gl.CURRENT_PROGRAM));
            if (author) {
                provokingVertices[author].add(convention === FIRST ? 'first' : 'last');
            }
        });
    }
})();
