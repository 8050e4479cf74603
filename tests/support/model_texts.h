/// One model in two formats: a square of 32 units that faces up, with the shader `models/rock`, and then a triangle
/// with `textures/moss`.
#pragma once

#define SQUARE_MTL "newmtl Material #1\nmap_Kd -s 1 1 1 C:\\art\\rock.tga\nnewmtl textures/moss\nmap_Kd other.png\n"

#define SQUARE_OBJ                                                                                                    \
    "# A comment\nmtllib square.mtl\nv 0 0 0\nv 32 0 0\nv 32 0 -32\nv 0 0 -32 # another\nvt 0 0.25\nvt 1\nvn 0 2 0\n" \
    "usemtl Material #1\ns 1\nf 1/1 2/2 3/2/1 \\\n -1/1\nusemtl textures/moss\ns off\nv 0 8 0\nf 1//1 4//1 -1//1\n"

#define SQUARE_ASE                                                                                \
    "*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST {\n*MATERIAL 0 {\n*MATERIAL_NAME \"both\"\n"         \
    "*SUBMATERIAL 0 {\n*MATERIAL_NAME \"a\"\n*MAP_BUMP {\n*BITMAP \"bump.tga\"\n}\n"              \
    "*MAP_DIFFUSE {\n*MAP_NAME \"b\"\n*BITMAP \"..\\models\\rock.tga\"\n}\n}\n"                   \
    "*SUBMATERIAL 1 {\n*MATERIAL_NAME \"textures/moss\"\n}\n}\n}\n"                               \
    "*GEOMOBJECT {\n*MESH {\n*MESH_VERTEX_LIST {\n*MESH_VERTEX 0 0 0 0\n*MESH_VERTEX 1 32 0 0\n"  \
    "*MESH_VERTEX 2 32 32 0\n*MESH_VERTEX 3 0 32 0\n*MESH_VERTEX 4 0 0 8\n}\n*MESH_FACE_LIST {\n" \
    "*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 *MESH_SMOOTHING 1,2 *MESH_MTLID 0\n"                      \
    "*MESH_FACE 1: A: 0 B: 2 C: 3 AB: 1 *MESH_SMOOTHING 1 *MESH_MTLID 2\n"                        \
    "*MESH_FACE 2: A: 0 B: 3 C: 4 AB: 1 *MESH_SMOOTHING *MESH_MTLID 1\n}\n"                       \
    "*MESH_TVERTLIST {\n*MESH_TVERT 0 0 0.25 0\n*MESH_TVERT 1 1 0 0\n}\n"                         \
    "*MESH_TFACELIST {\n*MESH_TFACE 0 0 1 1\n*MESH_TFACE 1 0 1 0\n}\n"                            \
    "*MESH_MAPPINGCHANNEL 2 {\n*MESH_TVERT 0 9 9 9\n}\n}\n*MATERIAL_REF 0\n}\n"
