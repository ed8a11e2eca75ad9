// Appended to a render-test report with one entry: moves its slider, and looks at the result.
addEventListener('load', () => {
    const slider = document.querySelector('input');
    slider.value = 25;
    slider.dispatchEvent(new Event('input', {bubbles: true}));
    const checks = {
        'the name stays text': document.querySelector('h2').textContent.endsWith('<b>"a&b".png'),
        'it makes no element': document.querySelector('b') === null,
        'three images load': [...document.images].filter((image) => image.naturalWidth).length === 3,
        'the slider moves the split':
            getComputedStyle(document.querySelector('.frame div + div')).clipPath.includes('25%'),
    };
    const failed = Object.keys(checks).filter((name) => !checks[name]);
    console.log(failed.length ? `failed: ${failed}` : 'RESULT passed');
    console.log('FINISHED');
});
