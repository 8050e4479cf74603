// The built-in level's materials. Its images are painted by tools/textures.

// tools/textures/sky.c paints the sun in the same direction.
textures/builtin/sky
{
	qer_editorImage textures/builtin/sky_lf
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sunExt 1 0.75 0.45 220 212 22 1 8
	q3map_lightRGB 0.5 0.68 1
	q3map_skyLight 84 4
	skyParms textures/builtin/sky - -
}

// Shallow water that mirrors the courtyard.
textures/builtin/pool
{
	qer_editorImage textures/builtin/water
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	portal
	{
		map textures/builtin/water
		blendFunc blend
		rgbGen const ( 0.45 0.5 0.68 )
		alphaGen const 0.28
		tcMod scroll 0.012 0.02
		depthWrite
	}
	{
		map textures/builtin/caustics
		blendFunc add
		rgbGen const ( 0.03 0.03 0.03 )
		tcMod scale 2 2
		tcMod scroll -0.03 0.02
	}
}

textures/builtin/water
{
	qer_trans 0.5
	surfaceparm water
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/water
		blendFunc blend
		alphaGen const 0.45
		tcMod turb 0 0.03 0 0.2
		tcMod scroll 0.02 0.015
	}
}

// The sides and bottom of a body of water.
textures/builtin/water_hidden
{
	qer_editorImage textures/builtin/water
	qer_trans 0.3
	surfaceparm water
	surfaceparm trans
	surfaceparm nodraw
	surfaceparm nolightmap
}

textures/builtin/pool_tile
{
	qer_editorImage textures/builtin/mosaic
	{
		map $lightmap
	}
	{
		map textures/builtin/mosaic
		blendFunc filter
	}
	{
		map textures/builtin/caustics
		blendFunc add
		rgbGen const ( 0.25 0.25 0.25 )
		tcMod scale 0.5 0.5
		tcMod scroll 0.04 0.03
	}
}

// The ceiling of the baths, with ripples of light from below.
textures/builtin/vault
{
	qer_editorImage textures/builtin/coffer
	{
		map $lightmap
	}
	{
		map textures/builtin/coffer
		blendFunc filter
	}
	{
		map textures/builtin/caustics
		blendFunc add
		rgbGen const ( 0.07 0.1 0.1 )
		tcMod scale 0.25 0.25
		tcMod scroll 0.02 0.03
	}
}

textures/builtin/mirror
{
	qer_editorImage textures/builtin/water
	surfaceparm nolightmap
	portal
	{
		map textures/builtin/water
		blendFunc blend
		alphaGen const 0.08
		depthWrite
	}
}

textures/builtin/glass
{
	qer_editorImage textures/builtin/leading
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/leading
		blendFunc blend
	}
}

// Glass with nothing behind it, which shines like the sky.
textures/builtin/window
{
	qer_editorImage textures/builtin/leading
	surfaceparm nolightmap
	{
		map textures/builtin/sky_up
		rgbGen const ( 0.3 0.3 0.26 )
		tcGen environment
	}
	{
		map textures/builtin/leading
		blendFunc blend
		rgbGen const ( 0.6 0.6 0.6 )
	}
}

textures/builtin/pane_amber
{
	qer_editorImage textures/builtin/pane
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/pane
		blendFunc blend
		rgbGen const ( 1 0.68 0.15 )
	}
}

textures/builtin/pane_teal
{
	qer_editorImage textures/builtin/pane
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/pane
		blendFunc blend
		rgbGen const ( 0.1 0.75 0.8 )
	}
}

textures/builtin/pane_ruby
{
	qer_editorImage textures/builtin/pane
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/pane
		blendFunc blend
		rgbGen const ( 0.9 0.15 0.22 )
	}
}

textures/builtin/enamel_amber
{
	qer_editorImage textures/builtin/enamel
	{
		map textures/builtin/enamel
		rgbGen const ( 1 0.76 0.28 )
	}
	{
		map $lightmap
		blendFunc filter
	}
}

textures/builtin/enamel_teal
{
	qer_editorImage textures/builtin/enamel
	{
		map textures/builtin/enamel
		rgbGen const ( 0.2 0.66 0.72 )
	}
	{
		map $lightmap
		blendFunc filter
	}
}

textures/builtin/enamel_ruby
{
	qer_editorImage textures/builtin/enamel
	{
		map textures/builtin/enamel
		rgbGen const ( 0.78 0.2 0.22 )
	}
	{
		map $lightmap
		blendFunc filter
	}
}

textures/builtin/enamel_ivory
{
	qer_editorImage textures/builtin/enamel
	{
		map textures/builtin/enamel
		rgbGen const ( 1 1 0.95 )
	}
	{
		map $lightmap
		blendFunc filter
	}
}

// From here to the creeper, things are lit at their vertices: they are small or remote, and lightmaps take time.
textures/builtin/footing
{
	qer_editorImage textures/builtin/rustic
	surfaceparm nolightmap
	{
		map textures/builtin/rustic
		rgbGen vertex
	}
}

textures/builtin/carving
{
	qer_editorImage textures/builtin/stone
	surfaceparm nolightmap
	{
		map textures/builtin/stone
		rgbGen vertex
	}
}

textures/builtin/beam
{
	qer_editorImage textures/builtin/wood
	surfaceparm nolightmap
	{
		map textures/builtin/wood
		rgbGen vertex
	}
}

textures/builtin/bronze
{
	surfaceparm nolightmap
	{
		map textures/builtin/bronze
		rgbGen vertex
	}
}

textures/builtin/rock
{
	surfaceparm nolightmap
	{
		map textures/builtin/rock
		rgbGen vertex
	}
}

textures/builtin/railing
{
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm alphashadow
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/railing
		alphaFunc GE128
		rgbGen exactVertex
	}
}

textures/builtin/leaves
{
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm alphashadow
	surfaceparm nolightmap
	cull none
	{
		map textures/builtin/leaves
		alphaFunc GE128
		rgbGen exactVertex
	}
}

textures/builtin/creeper
{
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm alphashadow
	surfaceparm nolightmap
	cull none
	{
		clampMap textures/builtin/creeper
		alphaFunc GE128
		rgbGen exactVertex
	}
}

textures/builtin/lantern
{
	surfaceparm trans
	surfaceparm nolightmap
	{
		map textures/builtin/lantern
	}
}

textures/builtin/halo
{
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	deformVertexes autosprite
	{
		clampMap textures/builtin/halo
		blendFunc add
	}
}

textures/builtin/pad
{
	qer_editorImage textures/builtin/swirl
	surfaceparm nolightmap
	{
		clampMap textures/builtin/swirl
		tcMod rotate 90
	}
	{
		clampMap textures/builtin/swirl
		blendFunc add
		rgbGen wave inversesawtooth 0 0.8 0 1
		tcMod stretch sawtooth 0.4 1.2 0 1
	}
}

textures/builtin/teleporter
{
	qer_editorImage textures/builtin/swirl
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	{
		clampMap textures/builtin/swirl
		blendFunc add
		tcMod rotate 40
	}
	{
		clampMap textures/builtin/swirl
		blendFunc add
		rgbGen wave sin 0.4 0.2 0 0.4
		tcMod rotate -25
	}
}
